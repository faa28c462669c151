engine_sources += files(
  'lg-csv-writer.c',
  'lg-markup.c',
  'lg-outbound.c',
  'lg-output.c',
  'lg-report-junit.c',
  'lg-report-lines.c',
  'lg-report-listing.c',
  'lg-report-view.c',
  'lg-report.c',
  'lg-sink.c',
  'lg-summary.c',
  'lg-upload-files.c',
)
subdir('html')
subdir('xlsx')
