gui_tests += {'compare/test_compare.py': 'gui-jobs'}
