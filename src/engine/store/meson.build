engine_sources += files(
  'lg-audit.c',
  'lg-files.c',
  'lg-project-config.c',
  'lg-project.c',
  'lg-schema.c',
  'lg-transaction.c',
  'lg-upgrade.c',
  'lg-vacuum.c',
  'lg-write-behind.c',
)
subdir('history')
subdir('rows')
subdir('sql')
