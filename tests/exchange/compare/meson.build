engine_tests += ['exchange/compare/test-compare']
