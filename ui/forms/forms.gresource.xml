<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/forms">
    <file>lg-builder.ui</file>
    <file>lg-card.ui</file>
    <file>lg-form-dialog.ui</file>
    <file>lg-palette.ui</file>
    <file>lg-xml-dialog.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
