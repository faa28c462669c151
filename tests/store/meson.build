engine_tests += [
  'store/test-console',
  'store/test-durability',
  'store/test-exact-sql',
  'store/test-format',
  'store/test-history',
  'store/test-project',
  'store/test-project-config',
  'store/test-query-text',
  'store/test-sped-up-sql',
  'store/test-stored-rows',
  'store/test-write-behind',
]
