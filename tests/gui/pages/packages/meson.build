gui_tests += {'pages/packages/test_packages.py': 'gui-packages'}
gui_tests += {'pages/packages/test_target.py': 'gui-jobs'}
gui_tests += {'pages/packages/test_template.py': 'gui-packages'}
