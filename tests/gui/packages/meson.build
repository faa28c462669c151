gui_tests += {'packages/test_packages.py': 'gui-packages'}
