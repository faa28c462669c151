engine_sources += files(
  'lg-due.c',
  'lg-file-fit.c',
  'lg-increment.c',
  'lg-input-file.c',
  'lg-new-source.c',
  'lg-notifying.c',
  'lg-periods.c',
  'lg-queries.c',
  'lg-skipping.c',
  'lg-table-guess.c',
)
