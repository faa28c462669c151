gui_tests += {'check/test_check.py': 'gui-check', 'check/test_grid.py': 'gui-check'}
