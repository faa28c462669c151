engine_tests += ['exchange/suggest/test-suggest']
