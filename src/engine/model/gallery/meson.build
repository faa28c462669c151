engine_sources += files(
  'lg-gallery-items.c',
  'lg-gallery.c',
  'lg-ready-forms.c',
)
