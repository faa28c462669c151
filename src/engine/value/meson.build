engine_sources += files(
  'lg-amounts.c',
  'lg-arena.c',
  'lg-automaton.c',
  'lg-batch.c',
  'lg-byte-count.c',
  'lg-bounded.c',
  'lg-cell-traits.c',
  'lg-fail.c',
  'lg-key-set.c',
  'lg-language.c',
  'lg-listing-values.c',
  'lg-listing.c',
  'lg-memory.c',
  'lg-near-names.c',
  'lg-pattern.c',
  'lg-row-diff.c',
  'lg-row-list.c',
  'lg-row-packer.c',
  'lg-row.c',
  'lg-shortened.c',
  'lg-sketch.c',
  'lg-text-difference.c',
  'lg-variants.c',
)
iso_codes = dependency('iso-codes').get_variable('prefix') / 'share/iso-codes/json'
write_iso_tables = [find_program('python3'), files('write-iso-tables.py'), iso_codes]
engine_sources += custom_target('lg-iso-currencies.c',
  output: 'lg-iso-currencies.c',
  command: [write_iso_tables, 'currencies'],
  depend_files: iso_codes / 'iso_4217.json',
  capture: true,
)
subdir('types')
