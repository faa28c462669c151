engine_sources += files()
subdir('pipeline')
