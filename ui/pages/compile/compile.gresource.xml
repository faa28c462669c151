<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/compile">
    <file>lg-compile-page.ui</file>
  </gresource>
</gresources>
