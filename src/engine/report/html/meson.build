engine_sources += files(
  'lg-html-findings.c',
  'lg-html-first-page.c',
  'lg-html-lists.c',
  'lg-html.c',
  'lg-report-html.c',
)
engine_sources += gnome.compile_resources('report-resources', 'report.gresource.xml',
  c_name: 'lg_report',
  source_dir: meson.current_source_dir(),
)[0]
