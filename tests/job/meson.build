engine_tests += [
  'job/test-again',
  'job/test-commit',
  'job/test-entity',
  'job/test-files',
  'job/test-guards',
  'job/test-loading',
  'job/test-next-month',
  'job/test-reading',
  'job/test-relations',
  'job/test-sources',
  'job/test-stored-values',
  'job/test-surprises',
  'job/test-unsteady-extract',
  'job/test-validation',
]
subdir('pipeline')
subdir('related')
