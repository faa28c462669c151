<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/compare">
    <file>lg-compare-page.ui</file>
    <file>lg-ignore-button.ui</file>
  </gresource>
</gresources>
