app_sources += files(
  'details/lg-error-log.c',
  'details/lg-explain-view.c',
  'details/lg-job-actions.c',
  'details/lg-job-figures.c',
  'details/lg-job-files.c',
  'details/lg-job-view.c',
  'details/lg-rule-rows.c',
  'lg-charts.c',
  'lg-history-view.c',
  'lg-jobs-page.c',
  'lg-validate-dialog.c',
)
app_pages += 'jobs'
