gui_tests += {'first-look/test_first_look.py': 'gui-check'}
