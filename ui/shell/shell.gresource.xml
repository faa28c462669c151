<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/shell">
    <file>lg-preferences-window.ui</file>
    <file>lg-window.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/loadgate/Loadgate/gtk">
    <file>help-overlay.ui</file>
  </gresource>
  <gresource prefix="/org/loadgate/Loadgate/icons/scalable/apps">
    <file alias="org.loadgate.Loadgate.svg">icons/org.loadgate.Loadgate.svg</file>
    <file alias="org.loadgate.Loadgate-symbolic.svg">icons/org.loadgate.Loadgate-symbolic.svg</file>
  </gresource>
</gresources>
