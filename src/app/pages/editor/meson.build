app_sources += files(
  'lg-consequence.c',
  'lg-definition.c',
  'lg-draft-history.c',
  'lg-editor-page.c',
  'lg-formula-form.c',
  'lg-item-forms.c',
  'lg-listed-form.c',
  'lg-pattern-form.c',
  'lg-preview.c',
  'lg-preview-rows.c',
  'lg-range-form.c',
  'lg-ready-rule-forms.c',
  'lg-split.c',
  'lg-standard-form.c',
  'lg-trial-words.c',
  'lg-trial.c',
)
app_pages += 'editor'
