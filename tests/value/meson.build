engine_tests += ['value/test-containers', 'value/test-pattern']
subdir('types')
