gui_tests += {'pages/check/test_check.py': 'gui-check', 'pages/check/test_grid.py': 'gui-check'}
