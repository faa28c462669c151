gui_tests += {
  'pages/editor/test_builder.py': 'gui-editor',
  'pages/editor/test_forms.py': 'gui-editor',
  'pages/editor/test_preview.py': 'gui-editor',
}
