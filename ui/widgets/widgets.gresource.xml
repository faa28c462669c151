<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/loadgate/Loadgate/widgets">
    <file>lg-grid-values.ui</file>
    <file>lg-grid.ui</file>
    <file>lg-progress-row.ui</file>
    <file>lg-read-controls.ui</file>
    <file>lg-verdict.ui</file>
    <file>lg-widths-dialog.ui</file>
    <file>style.css</file>
  </gresource>
  <!-- Every icon that GTK does not bring itself. A theme that has one of the name goes first. -->
  <gresource prefix="/org/loadgate/Loadgate/icons/scalable/actions">
    <file alias="action-unavailable-symbolic.svg">icons/symbolic/action-unavailable-symbolic.svg</file>
    <file alias="document-edit-symbolic.svg">icons/symbolic/document-edit-symbolic.svg</file>
    <file alias="document-new-symbolic.svg">icons/symbolic/document-new-symbolic.svg</file>
    <file alias="edit-redo-symbolic.svg">icons/symbolic/edit-redo-symbolic.svg</file>
    <file alias="edit-undo-symbolic.svg">icons/symbolic/edit-undo-symbolic.svg</file>
    <file alias="emblem-ok-symbolic.svg">icons/symbolic/emblem-ok-symbolic.svg</file>
    <file alias="filter-symbolic.svg">icons/symbolic/filter-symbolic.svg</file>
    <file alias="folder-open-symbolic.svg">icons/symbolic/folder-open-symbolic.svg</file>
    <file alias="list-drag-handle-symbolic.svg">icons/symbolic/list-drag-handle-symbolic.svg</file>
    <file alias="object-flip-horizontal-symbolic.svg">icons/symbolic/object-flip-horizontal-symbolic.svg</file>
    <file alias="overview-symbolic.svg">icons/symbolic/overview-symbolic.svg</file>
    <file alias="package-x-generic-symbolic.svg">icons/symbolic/package-x-generic-symbolic.svg</file>
    <file alias="process-stop-symbolic.svg">icons/symbolic/process-stop-symbolic.svg</file>
    <file alias="scorecard-symbolic.svg">icons/symbolic/scorecard-symbolic.svg</file>
    <file alias="sidebar-show-symbolic.svg">icons/symbolic/sidebar-show-symbolic.svg</file>
    <file alias="starred-symbolic.svg">icons/symbolic/starred-symbolic.svg</file>
    <file alias="toolbox-symbolic.svg">icons/symbolic/toolbox-symbolic.svg</file>
    <file alias="user-bookmarks-symbolic.svg">icons/symbolic/user-bookmarks-symbolic.svg</file>
    <file alias="utilities-terminal-symbolic.svg">icons/symbolic/utilities-terminal-symbolic.svg</file>
    <file alias="view-dual-symbolic.svg">icons/symbolic/view-dual-symbolic.svg</file>
    <file alias="view-grid-symbolic.svg">icons/symbolic/view-grid-symbolic.svg</file>
    <file alias="view-list-bullet-symbolic.svg">icons/symbolic/view-list-bullet-symbolic.svg</file>
    <file alias="zoom-fit-best-symbolic.svg">icons/symbolic/zoom-fit-best-symbolic.svg</file>
    <file alias="zoom-in-symbolic.svg">icons/symbolic/zoom-in-symbolic.svg</file>
    <file alias="zoom-out-symbolic.svg">icons/symbolic/zoom-out-symbolic.svg</file>
  </gresource>
</gresources>
