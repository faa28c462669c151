engine_sources += files(
)
subdir('types')
