gui_tests += {'flow/test_flow.py': 'gui-jobs'}
