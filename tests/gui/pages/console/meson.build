gui_tests += {'pages/console/test_console.py': 'gui-jobs'}
