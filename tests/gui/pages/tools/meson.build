gui_tests += {'pages/tools/test_tools.py': 'gui-check'}
