engine_sources += files(
  'lg-condition-sql.c',
  'lg-import.c',
)
subdir('xml')
