engine_sources += files(
  'lg-import.c',
)
