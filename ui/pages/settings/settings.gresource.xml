<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/settings">
    <file>lg-settings-page.ui</file>
  </gresource>
</gresources>
