<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-loadgate-project">
    <comment>Loadgate project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="org.loadgate.Loadgate"/>
    <glob pattern="*.loadgate"/>
  </mime-type>
  <mime-type type="application/x-loadgate-package">
    <comment>Loadgate package</comment>
    <sub-class-of type="application/zip"/>
    <generic-icon name="package-x-generic"/>
    <glob pattern="*.lgpkg"/>
  </mime-type>
</mime-info>
