engine_sources += files(
  'lg-changes-view.c',
  'lg-deliveries.c',
  'lg-history-changes.c',
  'lg-history-details.c',
  'lg-history-part.c',
  'lg-history.c',
  'lg-job-query.c',
  'lg-known-findings.c',
  'lg-last-counts.c',
  'lg-later-edits.c',
  'lg-state.c',
)
