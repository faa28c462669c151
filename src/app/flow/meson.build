app_sources += files(
  'lg-flow-canvas.c',
  'lg-flow-export.c',
  'lg-flow-layout.c',
  'lg-flow-page.c',
  'lg-flow-painter.c',
  'lg-flow-view.c',
  'lg-node-details.c',
)
app_pages += 'flow'
