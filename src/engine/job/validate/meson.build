engine_sources += files(
  'lg-validation-datasets.c',
  'lg-validation.c',
)
