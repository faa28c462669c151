<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/rules">
    <file>lg-gallery-dialog.ui</file>
    <file>lg-rules-page.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
