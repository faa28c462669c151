engine_tests += ['exchange/sql/test-differential']
