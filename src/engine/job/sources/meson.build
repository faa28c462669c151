engine_sources += files(
  'lg-due.c',
  'lg-increment.c',
  'lg-input-file.c',
  'lg-queries.c',
  'lg-validation-datasets.c',
  'lg-validation.c',
)
