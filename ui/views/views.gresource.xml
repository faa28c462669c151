<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/views">
    <file>lg-changes-view.ui</file>
    <file>lg-check-export.ui</file>
    <file>lg-check-view.ui</file>
    <file>lg-entity-window.ui</file>
    <file>lg-findings-view.ui</file>
    <file>lg-flow-view.ui</file>
    <file>lg-layout-columns.ui</file>
    <file>lg-layout-designer.ui</file>
    <file>lg-layout-preview.ui</file>
    <file>lg-old-files-dialog.ui</file>
    <file>lg-profile-view.ui</file>
    <file>lg-scorecard-window.ui</file>
    <file>lg-surprise-window.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
