<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/flow">
    <file>lg-flow-page.ui</file>
    <file>lg-flow-view.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
