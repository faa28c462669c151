engine_tests += ['value/types/test-spelling', 'value/types/test-type']
