<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/flow">
    <file>lg-flow-page.ui</file>
  </gresource>
</gresources>
