<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/help">
    <file>lg-help-window.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/loadgate/Loadgate/help/docs">
    <file>api.md</file>
    <file>cells.md</file>
    <file>command-line.md</file>
    <file>compile.md</file>
    <file>configuration.md</file>
    <file>data-flow.md</file>
    <file>editor.md</file>
    <file>findings.md</file>
    <file>first-look.md</file>
    <file>formats.md</file>
    <file>guards.md</file>
    <file>surprises.md</file>
    <file>installing.md</file>
    <file>jobs.md</file>
    <file>loading.md</file>
    <file>packages.md</file>
    <file>project-file.md</file>
    <file>reading.md</file>
    <file>related-example.md</file>
    <file>related.md</file>
    <file>reports.md</file>
    <file>rows.md</file>
    <file>rules.md</file>
    <file>sources.md</file>
    <file>odbc.md</file>
    <file>sql.md</file>
    <file>tutorial.md</file>
    <file>window-tools.md</file>
    <file>window.md</file>
  </gresource>
</gresources>
