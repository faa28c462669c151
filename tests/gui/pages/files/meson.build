gui_tests += {'pages/files/test_files.py': 'gui-check'}
