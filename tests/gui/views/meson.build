gui_tests += {'views/test_changes.py': 'gui-jobs'}
