app_sources += files(
  'lg-definition.c',
  'lg-draft-history.c',
  'lg-editor-page.c',
  'lg-item-forms.c',
  'lg-pattern-form.c',
  'lg-preview.c',
  'lg-range-form.c',
  'lg-trial-words.c',
  'lg-trial.c',
)
app_pages += 'editor'
