engine_sources += files(
  'lg-change-batches.c',
  'lg-change-editing.c',
  'lg-column-index.c',
  'lg-impact.c',
  'lg-job-state.c',
  'lg-link.c',
  'lg-load-findings.c',
  'lg-load.c',
  'lg-scanner.c',
  'lg-time-limit.c',
  'lg-trace.c',
  'lg-waiving.c',
)
