engine_sources += files(
  'lg-upload-layout.c',
)
