<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/api">
    <file>openapi.json</file>
  </gresource>
</gresources>
