<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/console">
    <file>lg-console-page.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
