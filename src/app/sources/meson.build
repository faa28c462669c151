app_sources += files(
  'lg-column-choice.c',
  'lg-expression-field.c',
  'lg-input-editor.c',
  'lg-input-forms.c',
  'lg-input-probe.c',
  'lg-mapping-list.c',
  'lg-source-editor.c',
  'lg-source-form.c',
  'lg-source-list.c',
  'lg-source-text.c',
  'lg-sources-page.c',
  'lg-transform-row.c',
)
app_pages += 'sources'
