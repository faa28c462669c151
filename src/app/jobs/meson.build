app_sources += files(
  'lg-charts.c',
  'lg-error-log.c',
  'lg-explain-view.c',
  'lg-history-view.c',
  'lg-job-actions.c',
  'lg-job-figures.c',
  'lg-job-files.c',
  'lg-job-log.c',
  'lg-job-questions.c',
  'lg-job-view.c',
  'lg-job-words.c',
  'lg-jobs-page.c',
  'lg-notifications.c',
  'lg-outcome-list.c',
  'lg-runner.c',
  'lg-validate-dialog.c',
)
app_pages += 'jobs'
