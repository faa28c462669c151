engine_sources += files(
  'lg-commit.c',
  'lg-entity.c',
  'lg-explain.c',
  'lg-undo.c',
)
