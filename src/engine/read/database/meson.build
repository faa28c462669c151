engine_sources += files('lg-database.c', 'lg-passwords.c', 'lg-sqlite.c')
if postgres_dep.found()
  engine_sources += files('lg-postgres-commands.c', 'lg-postgres-connect.c', 'lg-postgres-snapshot.c', 'lg-postgres.c')
endif
