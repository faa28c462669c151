engine_sources += files(
  'lg-change-prefetch.c',
  'lg-change-set.c',
  'lg-finding.c',
  'lg-listed-columns.c',
  'lg-result-json.c',
  'lg-result.c',
  'lg-run-summary.c',
  'lg-transitions.c',
  'lg-verdict.c',
)
