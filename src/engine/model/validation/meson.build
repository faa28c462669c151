engine_sources += files(
  'lg-condition-validation.c',
  'lg-config-validation.c',
  'lg-config-warnings.c',
  'lg-extraction-validation.c',
  'lg-new-patterns.c',
  'lg-relations-validation.c',
  'lg-requirements.c',
  'lg-rule-validation.c',
  'lg-table-validation.c',
)
