app_sources += files(
  'lg-check-page.c',
  'lg-check-saving.c',
)
app_pages += 'check'
