engine_tests += [
  'exchange/formats/test-condition-sql',
  'exchange/formats/test-ddl',
  'exchange/formats/test-exchange',
  'exchange/formats/test-rule-xml',
  'exchange/formats/test-schema-patterns',
]
