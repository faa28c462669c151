engine_sources += files(
  'lg-ddl-alter.c',
  'lg-ddl-checks.c',
  'lg-ddl-conditions.c',
  'lg-ddl-create.c',
  'lg-ddl-script.c',
  'lg-ddl-tables.c',
  'lg-ddl-types.c',
  'lg-ddl-words.c',
  'lg-ddl.c',
)
