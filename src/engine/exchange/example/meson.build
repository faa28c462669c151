engine_sources += files(
  'lg-example-data.c',
  'lg-example-providers.c',
  'lg-example.c',
)
engine_sources += gnome.compile_resources('lg-example-resources', 'example.gresource.xml',
  c_name: 'lg_example',
)
