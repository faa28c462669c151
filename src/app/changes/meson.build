app_sources += files(
  'lg-change-list.c',
  'lg-change-rows.c',
  'lg-changes-view.c',
  'lg-rejected-rows.c',
)
