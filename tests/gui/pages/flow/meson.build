gui_tests += {'pages/flow/test_flow.py': 'gui-jobs'}
