engine_tests += ['value/test-containers', 'value/test-pattern', 'value/test-traits']
subdir('types')
