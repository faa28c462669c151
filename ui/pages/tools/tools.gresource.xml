<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/tools">
    <file>lg-tools-page.ui</file>
  </gresource>
</gresources>
