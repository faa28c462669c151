<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/start">
    <file>lg-start-page.ui</file>
  </gresource>
</gresources>
