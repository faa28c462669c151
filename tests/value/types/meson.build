engine_tests += ['value/types/test-beginning', 'value/types/test-spelling', 'value/types/test-type']
