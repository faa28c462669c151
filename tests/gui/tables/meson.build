gui_tests += {'tables/test_tables.py': 'gui-editor'}
