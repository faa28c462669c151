app_sources += files(
  'lg-export-view.c',
  'lg-import-list.c',
  'lg-packages-page.c',
  'lg-target-dialog.c',
  'lg-trial-window.c',
  'lg-weakening-question.c',
)
app_pages += 'packages'
