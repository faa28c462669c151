engine_sources += files(
  'lg-codecs.c',
  'lg-condition-json.c',
  'lg-config-json.c',
  'lg-config-merge.c',
  'lg-fields.c',
  'lg-json-text.c',
  'lg-json-values.c',
)
