engine_tests += [
  'report/test-csv-writer',
  'report/test-outbound',
  'report/test-output',
  'report/test-report',
  'report/test-xlsx',
]
