gui_tests += {'pages/first-look/test_first_look.py': 'gui-check'}
gui_tests += {'pages/first-look/test_read_controls.py': 'gui-check'}
gui_tests += {'pages/first-look/test_sheets.py': 'gui-check'}
