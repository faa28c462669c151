engine_sources += files(
  'lg-export.c',
  'lg-inputs.c',
  'lg-job-rows.c',
  'lg-job.c',
  'lg-rejected-rows.c',
  'lg-reservations.c',
  'lg-run-all.c',
  'lg-scan.c',
  'lg-selection.c',
  'lg-settings.c',
  'lg-tally.c',
  'lg-transitions.c',
)
