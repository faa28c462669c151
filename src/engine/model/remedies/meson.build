engine_sources += files(
  'lg-replacements.c',
  'lg-value-groups.c',
  'lg-value-remedies.c',
)
