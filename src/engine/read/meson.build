engine_sources += files(
  'lg-archive.c',
  'lg-clean.c',
  'lg-content.c',
  'lg-decode.c',
  'lg-extract.c',
  'lg-header.c',
  'lg-identify.c',
  'lg-reader.c',
  'lg-rows.c',
  'lg-scan.c',
)
subdir('database')
subdir('text')
subdir('workbook')
