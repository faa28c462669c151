engine_tests += []
subdir('pipeline')
