engine_sources += files(
  'lg-again.c',
  'lg-commit.c',
  'lg-entity.c',
  'lg-evidence.c',
  'lg-explain.c',
  'lg-old-files.c',
  'lg-overview.c',
  'lg-recorded-run.c',
  'lg-recorded-surprises.c',
  'lg-scorecard.c',
  'lg-undo.c',
)
