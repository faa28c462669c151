gui_tests += {'pages/settings/test_settings.py': 'gui-jobs'}
