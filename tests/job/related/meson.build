engine_tests += [
  'job/related/test-derived',
  'job/related/test-identity',
  'job/related/test-inheritance',
  'job/related/test-merge',
  'job/related/test-merged-rows',
  'job/related/test-new-keys',
  'job/related/test-random-entities',
  'job/related/test-reference-data',
  'job/related/test-row-by-row',
  'job/related/test-run-all',
  'job/related/test-subscriptions',
  'job/related/test-threads',
]
