engine_sources += files(
  'lg-sheet-parser.c',
  'lg-sheet.c',
  'lg-workbook-numbers.c',
  'lg-workbook.c',
  'lg-xml.c',
)
