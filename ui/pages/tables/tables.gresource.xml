<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/tables">
    <file>lg-data-tab.ui</file>
    <file>lg-tables-page.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
