gui_tests += {'audit/test_audit.py': 'gui-jobs'}
