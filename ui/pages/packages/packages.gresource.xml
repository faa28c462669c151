<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/packages">
    <file>lg-export-view.ui</file>
    <file>lg-import-list.ui</file>
    <file>lg-packages-page.ui</file>
    <file>lg-trial-window.ui</file>
  </gresource>
</gresources>
