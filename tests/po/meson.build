test('po-translations', python, args: files('test_translations.py'), suite: 'po', env: test_env)
