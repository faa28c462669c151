engine_sources += files(
  'lg-clock.c',
  'lg-console.c',
  'lg-query-text.c',
  'lg-sql-functions.c',
  'lg-sql-query.c',
  'lg-sql-value.c',
  'lg-sql.c',
)
