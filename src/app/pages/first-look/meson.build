app_sources += files(
  'lg-first-look-page.c',
  'lg-first-look.c',
  'lg-oddities-view.c',
  'lg-profile-list.c',
  'lg-sheets-bar.c',
  'lg-suggestion-dialog.c',
  'lg-suggestion-list.c',
)
app_pages += ['first_look', 'new_table']
