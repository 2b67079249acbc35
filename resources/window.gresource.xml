<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/perfchart/Perfchart">
    <file>style.css</file>
    <file alias="icons/scalable/apps/io.github.perfchart.Perfchart.svg">icons/perfchart.svg</file>
    <file alias="icons/scalable/actions/pc-sidebar-symbolic.svg">icons/pc-sidebar-symbolic.svg</file>
    <file alias="icons/scalable/actions/pc-tabs-symbolic.svg">icons/pc-tabs-symbolic.svg</file>
    <file>window/pc-chip-bar.ui</file>
    <file>window/pc-chip.ui</file>
    <file>window/pc-command-box.ui</file>
    <file>window/pc-document-view.ui</file>
    <file>window/pc-error-page.ui</file>
    <file>window/pc-filter-buttons.ui</file>
    <file>window/pc-filter-list.ui</file>
    <file>window/pc-loading-page.ui</file>
    <file>window/pc-message-box.ui</file>
    <file>window/pc-recent-list.ui</file>
    <file>window/pc-recording-view.ui</file>
    <file>window/pc-shortcuts.ui</file>
    <file>window/pc-start-page.ui</file>
    <file>window/pc-tab-host.ui</file>
    <file>window/pc-sidebar-row.ui</file>
    <file>window/pc-sidebar.ui</file>
    <file>window/pc-window.ui</file>
  </gresource>
</gresources>
