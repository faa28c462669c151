<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/first-look">
    <file>lg-first-look-page.ui</file>
    <file>lg-oddities-view.ui</file>
    <file>lg-suggestion-row.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
