engine_tests += ['value/test-containers', 'value/test-listing-values', 'value/test-pattern', 'value/test-traits']
engine_tests += ['value/test-text-difference']
engine_tests += [
  'value/test-amounts',
  'value/test-automaton',
  'value/test-byte-count',
  'value/test-memory',
]
engine_tests += ['value/test-row-packer']
subdir('types')
