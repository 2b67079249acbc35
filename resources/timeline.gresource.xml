<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/perfchart/Perfchart">
    <file>timeline/pc-bucket-button.ui</file>
    <file>timeline/pc-range-popover.ui</file>
    <file>timeline/pc-row-header.ui</file>
    <file>timeline/pc-row-menu.ui</file>
    <file>timeline/pc-timeline.ui</file>
    <file>timeline/timeline.css</file>
  </gresource>
</gresources>
