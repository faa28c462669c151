app_sources += files(
  'lg-countries-dialog.c',
  'lg-inheritance-dialog.c',
  'lg-parent-dialog.c',
  'lg-reference-data-dialog.c',
  'lg-relation-edit.c',
  'lg-relations-tab.c',
)
