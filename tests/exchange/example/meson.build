engine_tests += ['exchange/example/test-example']
