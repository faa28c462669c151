gui_tests += {'compile/test_compile.py': 'gui-jobs'}
