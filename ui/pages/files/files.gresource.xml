<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/files">
    <file>lg-files-page.ui</file>
    <file>lg-files-table.ui</file>
  </gresource>
</gresources>
