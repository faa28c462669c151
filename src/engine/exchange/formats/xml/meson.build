engine_sources += files(
  'lg-xml-conditions.c',
  'lg-xml-elements.c',
  'lg-xml-file.c',
  'lg-xml-reader.c',
  'lg-xml-vocabulary.c',
  'lg-xml-writer.c',
)
