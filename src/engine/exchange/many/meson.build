engine_sources += files(
  'lg-file-checks.c',
  'lg-file-list.c',
  'lg-file-table.c',
)
