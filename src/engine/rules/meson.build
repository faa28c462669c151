engine_sources += files(
  'lg-catalogue.c',
  'lg-failure-titles.c',
  'lg-judge.c',
  'lg-plan.c',
  'lg-rule-counts.c',
  'lg-waiver-index.c',
)
