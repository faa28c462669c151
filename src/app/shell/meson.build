app_sources += files(
  'lg-application.c',
  'lg-example-session.c',
  'lg-new-project.c',
  'lg-opener.c',
  'lg-page.c',
  'lg-pages.c',
  'lg-preferences.c',
  'lg-project-copy.c',
  'lg-session.c',
  'lg-sidebar.c',
  'lg-window.c',
  'lg-worker.c',
)
