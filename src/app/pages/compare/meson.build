app_sources += files(
  'lg-compare-page.c',
  'lg-ignore-button.c',
)
app_pages += ['compare', 'project_compare']
