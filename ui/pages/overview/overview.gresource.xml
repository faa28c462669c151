<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/overview">
    <file>lg-overview-page.ui</file>
    <file>lg-overview-row.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
