gui_tests += {'pages/rules/test_rules.py': 'gui-editor'}
gui_tests += {'pages/rules/test_gallery.py': 'gui-editor'}
