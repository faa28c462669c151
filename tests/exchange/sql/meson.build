# By themselves these run SQLite. They run again on PostgreSQL, and in ./dev test-engines.
dialect_tests = [
  'exchange/sql/test-cells',
  'exchange/sql/test-compile',
  'exchange/sql/test-differential',
]
engine_tests += dialect_tests
