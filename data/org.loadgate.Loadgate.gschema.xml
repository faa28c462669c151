<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="loadgate">
  <schema id="org.loadgate.Loadgate" path="/org/loadgate/Loadgate/">
    <key name="window-width" type="i">
      <default>1280</default>
      <summary>Width of the window</summary>
    </key>
    <key name="window-height" type="i">
      <default>800</default>
      <summary>Height of the window</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximized</summary>
    </key>
    <key name="sidebar-shown" type="b">
      <default>true</default>
      <summary>Whether the sidebar is shown beside a project’s pages</summary>
    </key>
    <key name="upload-folders" type="a(ayssay)">
      <default>[]</default>
      <summary>The project, table, layout and folder of the latest uploads, newest first</summary>
    </key>
    <key name="recent-projects" type="aay">
      <default>[]</default>
      <summary>Paths of the projects that were last opened, newest first</summary>
    </key>
  </schema>
</schemalist>
