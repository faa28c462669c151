gui_tests += {'pages/compare/test_compare.py': 'gui-jobs'}
