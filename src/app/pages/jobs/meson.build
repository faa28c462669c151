app_sources += files(
  'details/lg-explain-view.c',
  'details/lg-job-actions.c',
  'details/lg-job-facts.c',
  'details/lg-job-files.c',
  'details/lg-job-findings.c',
  'details/lg-job-totals.c',
  'details/lg-job-view.c',
  'details/lg-rule-rows.c',
  'lg-charts.c',
  'lg-history-view.c',
  'lg-job-entries.c',
  'lg-jobs-page.c',
  'lg-run-view.c',
  'lg-validate-dialog.c',
)
app_pages += 'jobs'
