engine_sources += files(
  'lg-condition.c',
  'lg-config.c',
  'lg-enums.c',
  'lg-items.c',
  'lg-literal.c',
  'lg-model-error.c',
  'lg-operator.c',
  'lg-rule.c',
  'lg-source.c',
  'lg-table.c',
  'lg-threshold.c',
)
subdir('json')
subdir('validation')
