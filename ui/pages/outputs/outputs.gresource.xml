<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/outputs">
    <file>lg-outputs-page.ui</file>
  </gresource>
</gresources>
