engine_sources += files(
  'lg-compare-sift.c',
  'lg-compare-totals.c',
  'lg-compare.c',
  'lg-file-diff.c',
  'lg-file-pair.c',
)
