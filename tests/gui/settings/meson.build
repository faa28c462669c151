gui_tests += {'settings/test_settings.py': 'gui-jobs'}
