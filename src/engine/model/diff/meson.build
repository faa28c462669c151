engine_sources += files(
  'lg-config-diff.c',
  'lg-weakening.c',
)
