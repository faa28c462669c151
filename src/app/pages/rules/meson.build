app_sources += files(
  'lg-apply-dialog.c',
  'lg-check-dialog.c',
  'lg-column-checks-dialog.c',
  'lg-constraint-dialog.c',
  'lg-entries.c',
  'lg-gallery-dialog.c',
  'lg-rule-actions.c',
  'lg-rule-book.c',
  'lg-rules-page.c',
)
app_pages += 'rules'
