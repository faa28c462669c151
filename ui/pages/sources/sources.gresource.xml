<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/sources">
    <file>lg-expression-field.ui</file>
    <file>lg-input-editor.ui</file>
    <file>lg-source-editor.ui</file>
    <file>lg-source-form.ui</file>
    <file>lg-source-list.ui</file>
    <file>lg-source-row.ui</file>
    <file>lg-sources-page.ui</file>
    <file>lg-timer-row.ui</file>
    <file>lg-transform-list.ui</file>
    <file>lg-transform-row.ui</file>
    <file>lg-validation-view.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
