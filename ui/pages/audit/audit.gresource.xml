<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/audit">
    <file>lg-audit-page.ui</file>
  </gresource>
</gresources>
