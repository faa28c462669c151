gui_tests += {
  'editor/test_builder.py': 'gui-editor',
  'editor/test_forms.py': 'gui-editor',
}
