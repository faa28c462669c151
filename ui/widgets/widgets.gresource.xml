<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/widgets">
    <file>lg-findings-view.ui</file>
    <file>lg-grid.ui</file>
    <file>lg-progress-row.ui</file>
    <file>lg-read-controls.ui</file>
    <file>lg-verdict.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
