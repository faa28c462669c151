gui_tests += {'pages/outputs/test_outputs.py': 'gui-jobs'}
