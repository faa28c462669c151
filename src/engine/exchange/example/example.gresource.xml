<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/example">
    <file>example.json</file>
  </gresource>
</gresources>
