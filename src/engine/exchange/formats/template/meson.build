engine_sources += files(
  'lg-dictionary-cells.c',
  'lg-dictionary-entry.c',
  'lg-dictionary-reader.c',
  'lg-dictionary-words.c',
  'lg-template-validation.c',
  'lg-template.c',
)
