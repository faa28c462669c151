engine_sources += files(
  'lg-add-ons.c',
  'lg-index-block.c',
  'lg-key-picker.c',
  'lg-reshape-rows.c',
  'lg-reshape.c',
  'lg-row-index-update.c',
  'lg-row-index.c',
  'lg-row-writer.c',
  'lg-simulation-tables.c',
  'lg-stored-cache.c',
  'lg-stored-rows-apply.c',
  'lg-stored-rows.c',
)
