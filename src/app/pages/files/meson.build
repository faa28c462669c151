app_sources += files(
  'lg-files-loading.c',
  'lg-files-page.c',
  'lg-files-table.c',
)
app_pages += ['files', 'project_files']
