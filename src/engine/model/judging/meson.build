engine_sources += files(
  'lg-predicate.c',
  'lg-term.c',
)
