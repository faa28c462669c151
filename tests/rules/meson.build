engine_tests += ['rules/test-rules']
