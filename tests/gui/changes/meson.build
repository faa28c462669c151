gui_tests += {'changes/test_changes.py': 'gui-jobs'}
