engine_sources += files(
  'lg-fix-kinds.c',
  'lg-fix.c',
)
