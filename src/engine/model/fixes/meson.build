engine_sources += files(
  'lg-fix-kinds.c',
  'lg-fix-trial.c',
  'lg-fix.c',
  'lg-fixer.c',
  'lg-row-naming.c',
  'lg-text-mending.c',
  'lg-variant-groups.c',
)
