gui_tests += {'pages/packages/test_packages.py': 'gui-packages'}
