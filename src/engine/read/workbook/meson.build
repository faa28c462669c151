engine_sources += files(
  'lg-number-format.c',
  'lg-sheet-choice.c',
  'lg-sheet-parser.c',
  'lg-sheet-rows.c',
  'lg-sheet.c',
  'lg-workbook-dates.c',
  'lg-workbook-numbers.c',
  'lg-workbook.c',
  'lg-xml.c',
)
