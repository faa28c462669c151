app_sources += files(
  'lg-apply-dialog.c',
  'lg-check-dialog.c',
  'lg-checks-tab.c',
  'lg-code-dialog.c',
  'lg-column-dialog.c',
  'lg-columns-tab.c',
  'lg-data-tab.c',
  'lg-form-dialog.c',
  'lg-items-tab.c',
  'lg-lookup-dialog.c',
  'lg-renaming.c',
  'lg-row-dialog.c',
  'lg-table-dialog.c',
  'lg-tables-page.c',
  'lg-tabs.c',
)
subdir('relations')
app_pages += 'tables'
