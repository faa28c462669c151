engine_sources += files(
  'lg-waiver.c',
)
