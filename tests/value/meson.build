engine_tests += ['value/test-containers']
subdir('types')
