app_sources += files(
  'lg-check-figures.c',
  'lg-check-page.c',
  'lg-check-recorder.c',
  'lg-check-saving.c',
  'lg-pairs-dialog.c',
)
app_pages += 'check'
