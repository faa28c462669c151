engine_sources += files(
  'lg-describe-relations.c',
  'lg-describe.c',
)
