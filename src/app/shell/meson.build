app_sources += files(
  'lg-application.c',
  'lg-example-session.c',
  'lg-opener.c',
  'lg-pages.c',
  'lg-password-dialog.c',
  'lg-preferences-window.c',
  'lg-project-compacting.c',
  'lg-project-copy.c',
  'lg-sidebar.c',
  'lg-window.c',
)
