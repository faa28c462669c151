app_sources += files(
  'lg-console-page.c',
  'lg-schema-tree.c',
)
app_pages += 'console'
