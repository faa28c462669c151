gui_tests += {'jobs/test_jobs.py': 'gui-jobs', 'jobs/test_story.py': 'gui-jobs'}
