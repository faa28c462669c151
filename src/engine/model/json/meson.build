engine_sources += files(
  'lg-condition-json.c',
  'lg-config-json.c',
  'lg-config-merge.c',
  'lg-fields.c',
  'lg-json-text.c',
  'lg-json-values.c',
  'lg-relations-json.c',
  'lg-rule-json.c',
  'lg-source-json.c',
  'lg-table-json.c',
)
