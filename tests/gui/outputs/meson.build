gui_tests += {'outputs/test_outputs.py': 'gui-jobs'}
