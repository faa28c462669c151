engine_tests += ['value/test-containers', 'value/test-listing-values', 'value/test-pattern', 'value/test-traits']
engine_tests += ['value/test-text-difference']
subdir('types')
