engine_sources += files(
  'lg-amounts.c',
  'lg-arena.c',
  'lg-batch.c',
  'lg-cell-traits.c',
  'lg-fail.c',
  'lg-key-set.c',
  'lg-language.c',
  'lg-listing.c',
  'lg-near-names.c',
  'lg-pattern.c',
  'lg-row-list.c',
  'lg-row.c',
  'lg-shortened.c',
  'lg-sketch.c',
  'lg-variants.c',
)
subdir('types')
