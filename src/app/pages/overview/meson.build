app_sources += files(
  'lg-overview-list.c',
  'lg-overview-page.c',
  'lg-overview-words.c',
)
app_pages += 'overview'
