engine_tests += ['exchange/formats/test-exchange', 'exchange/formats/test-rule-xml']
