engine_sources += files(
  'lg-upload-kinds.c',
  'lg-upload-layout.c',
  'lg-upload-speller.c',
  'lg-upload-styles.c',
  'lg-upload-validation.c',
)
