app_sources += files('lg-sql-view.c', 'lg-sql-words.c')
