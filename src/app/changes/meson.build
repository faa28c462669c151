app_sources += files(
  'lg-change-list.c',
  'lg-change-rows.c',
  'lg-changes-view.c',
  'lg-entity-window.c',
  'lg-rejected-rows.c',
)
