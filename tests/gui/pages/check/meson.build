gui_tests += {'pages/check/test_check.py': 'gui-check', 'pages/check/test_grid.py': 'gui-check'}
gui_tests += {'pages/check/test_next_month.py': 'gui-check'}
gui_tests += {'pages/check/test_evidence.py': 'gui-check'}
