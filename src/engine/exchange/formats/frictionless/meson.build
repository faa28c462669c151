engine_sources += files(
  'lg-character-set.c',
  'lg-properties.c',
  'lg-schema-field-writer.c',
  'lg-schema-field.c',
  'lg-schema-moments.c',
  'lg-schema-pattern-reader.c',
  'lg-schema-pattern-writer.c',
  'lg-schema-reader.c',
  'lg-schema-words.c',
  'lg-schema-writer.c',
)
