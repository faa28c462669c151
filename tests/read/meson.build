engine_tests += [
  'read/test-archive',
  'read/test-asides',
  'read/test-csv',
  'read/test-dialects',
  'read/test-format',
  'read/test-heads',
  'read/test-json-lines',
  'read/test-libreoffice',
  'read/test-lost-rows',
  'read/test-ods',
  'read/test-scan',
  'read/test-workbook',
]
