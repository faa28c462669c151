app_sources += files(
  'lg-check-export.c',
  'lg-check-page.c',
  'lg-check-run.c',
  'lg-check-saving.c',
  'lg-check-target.c',
  'lg-check-view.c',
  'lg-questions.c',
  'lg-read-dialog.c',
)
app_pages += 'check'
