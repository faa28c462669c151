engine_tests += [
  'exchange/suggest/test-layout-sample',
  'exchange/suggest/test-oddities',
  'exchange/suggest/test-profile',
  'exchange/suggest/test-suggest',
]
