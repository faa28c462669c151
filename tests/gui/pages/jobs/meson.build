gui_tests += {
  'pages/jobs/test_details.py': 'gui-jobs',
  'pages/jobs/test_jobs.py': 'gui-jobs',
  'pages/jobs/test_runs.py': 'gui-jobs',
}
