gui_tests += {'console/test_console.py': 'gui-jobs'}
