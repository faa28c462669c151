engine_sources += files(
  'lg-abridging.c',
  'lg-config-diff.c',
  'lg-weakening.c',
)
