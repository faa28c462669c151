engine_tests += []
subdir('types')
