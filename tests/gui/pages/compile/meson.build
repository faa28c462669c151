gui_tests += {'pages/compile/test_compile.py': 'gui-jobs'}
