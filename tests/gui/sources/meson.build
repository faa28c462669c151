gui_tests += {'sources/test_sources.py': 'gui-jobs', 'sources/test_queries.py': 'gui-jobs'}
