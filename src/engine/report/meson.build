engine_sources += files(
  'lg-csv-writer.c',
  'lg-outbound.c',
  'lg-output.c',
  'lg-report-lines.c',
  'lg-report.c',
  'lg-sink.c',
)
