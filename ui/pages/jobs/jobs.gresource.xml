<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/jobs">
    <file>lg-explain-view.ui</file>
    <file>lg-history-view.ui</file>
    <file>lg-job-row.ui</file>
    <file>lg-job-view.ui</file>
    <file>lg-jobs-page.ui</file>
    <file>lg-rule-row.ui</file>
    <file>lg-run-view.ui</file>
    <file>lg-validate-dialog.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
