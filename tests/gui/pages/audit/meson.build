gui_tests += {'pages/audit/test_audit.py': 'gui-jobs'}
