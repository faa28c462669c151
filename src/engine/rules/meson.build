engine_sources += files(
  'lg-catalogue.c',
  'lg-judge.c',
  'lg-plan.c',
  'lg-waiver-index.c',
)
