<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/editor">
    <file>lg-consequence.ui</file>
    <file>lg-definition.ui</file>
    <file>lg-preview-rows.ui</file>
    <file>lg-editor-page.ui</file>
    <file>lg-preview.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
