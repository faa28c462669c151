engine_sources += files('lg-odbc-installed.c', 'lg-odbc-makes.c')
if odbc_dep.found()
  engine_sources += files('lg-odbc-calls.c', 'lg-odbc-catalogue.c', 'lg-odbc-connect.c', 'lg-odbc-fetch.c', 'lg-odbc-session.c', 'lg-odbc-statement.c', 'lg-odbc.c')
endif
