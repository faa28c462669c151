app_sources += files('lg-console-page.c', 'lg-schema-tree.c', 'lg-sql-view.c', 'lg-sql-words.c')
app_pages += 'console'
