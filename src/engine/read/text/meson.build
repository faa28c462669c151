engine_sources += files(
  'lg-chunk.c',
  'lg-csv-layout.c',
  'lg-csv-parser.c',
  'lg-json-lines.c',
  'lg-json-scanner.c',
  'lg-marks.c',
  'lg-stray-quotes.c',
  'lg-text.c',
)
