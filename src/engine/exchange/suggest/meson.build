engine_sources += files(
  'lg-census-examine.c',
  'lg-census.c',
  'lg-profile.c',
  'lg-shape.c',
  'lg-suggest-config.c',
  'lg-suggest.c',
)
