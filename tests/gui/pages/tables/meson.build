gui_tests += {'pages/tables/test_tables.py': 'gui-editor'}
gui_tests += {'pages/tables/test_relations.py': 'gui-editor'}
gui_tests += {'pages/tables/test_column_nulls.py': 'gui-editor'}
gui_tests += {'pages/tables/test_column_dates.py': 'gui-editor'}
gui_tests += {'pages/tables/test_choices.py': 'gui-editor'}
