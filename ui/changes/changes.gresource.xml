<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/changes">
    <file>lg-changes-view.ui</file>
    <file>lg-entity-window.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
