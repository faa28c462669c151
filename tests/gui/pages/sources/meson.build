gui_tests += {'pages/sources/test_sources.py': 'gui-jobs', 'pages/sources/test_queries.py': 'gui-jobs'}
gui_tests += {'pages/sources/test_odbc.py': 'gui-jobs'}
