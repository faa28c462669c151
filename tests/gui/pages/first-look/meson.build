gui_tests += {'pages/first-look/test_first_look.py': 'gui-check'}
