<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/perfchart/Perfchart">
    <file>analysis/pc-formula-editor.ui</file>
    <file>analysis/pc-formula-entry.ui</file>
    <file>analysis/pc-selection-view.ui</file>
    <file>analysis/pc-long-item.ui</file>
    <file>analysis/pc-short-item.ui</file>
  </gresource>
</gresources>
