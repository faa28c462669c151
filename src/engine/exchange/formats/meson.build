engine_sources += files(
  'lg-condition-sql.c',
  'lg-export.c',
  'lg-import.c',
  'lg-package-contents.c',
  'lg-package-fixes.c',
  'lg-package-needs.c',
  'lg-package-waivers.c',
  'lg-package-zip.c',
  'lg-rule-blocks.c',
  'lg-rules-file.c',
  'lg-sql-columns.c',
)
subdir('ddl')
subdir('xml')
subdir('frictionless')
subdir('template')
