engine_sources += files('lg-catalogue.c', 'lg-database.c', 'lg-passwords.c', 'lg-sql-lexer.c', 'lg-sqlite.c')
subdir('odbc')
if postgres_dep.found()
  engine_sources += files('lg-postgres-commands.c', 'lg-postgres-connect.c', 'lg-postgres-snapshot.c', 'lg-postgres.c')
endif
