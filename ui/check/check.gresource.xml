<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/check">
    <file>lg-check-export.ui</file>
    <file>lg-check-page.ui</file>
    <file>lg-check-view.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
