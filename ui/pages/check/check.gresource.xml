<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/check">
    <file>lg-check-page.ui</file>
  </gresource>
</gresources>
