engine_sources += files(
  'lg-delivery.c',
  'lg-measure.c',
  'lg-notice-causes.c',
  'lg-notice-values.c',
  'lg-notice.c',
  'lg-surprise-remedies.c',
  'lg-surprise-words.c',
  'lg-surprise.c',
  'lg-usual.c',
)
