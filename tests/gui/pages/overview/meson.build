gui_tests += {'pages/overview/test_overview.py': 'gui-jobs'}
