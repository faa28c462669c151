gui_tests += {'sources/test_sources.py': 'gui-jobs'}
