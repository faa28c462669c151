engine_sources += files(
  'lg-properties.c',
  'lg-schema-field.c',
  'lg-schema-reader.c',
  'lg-schema-words.c',
  'lg-schema-writer.c',
)
