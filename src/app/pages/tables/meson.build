app_sources += files(
  'lg-columns-tab.c',
  'lg-data-tab.c',
  'lg-row-dialog.c',
  'lg-tables-page.c',
  'lg-tabs.c',
  'relations/lg-countries-dialog.c',
  'relations/lg-inheritance-dialog.c',
  'relations/lg-parent-dialog.c',
  'relations/lg-reference-data-dialog.c',
  'relations/lg-relation-edit.c',
  'relations/lg-relations-tab.c',
)
app_pages += 'tables'
