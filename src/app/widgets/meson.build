app_sources += files(
  'lg-dialogs.c',
  'lg-progress-row.c',
  'lg-verdict.c',
  'lg-widgets.c',
)
