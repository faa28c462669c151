engine_tests += [
  'exchange/formats/test-condition-sql',
  'exchange/formats/test-exchange',
  'exchange/formats/test-rule-xml',
]
