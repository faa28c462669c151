app_sources += files(
  'lg-dialogs.c',
  'lg-finding-details.c',
  'lg-findings-view.c',
  'lg-grid-cell.c',
  'lg-grid-columns.c',
  'lg-grid-export.c',
  'lg-grid-model.c',
  'lg-grid.c',
  'lg-progress-row.c',
  'lg-read-controls.c',
  'lg-rule-list.c',
  'lg-time-text.c',
  'lg-toolkit-mends.c',
  'lg-verdict.c',
  'lg-widgets.c',
)
app_sources += files('lg-difference-view.c', 'lg-side-list.c')
