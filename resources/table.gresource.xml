<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/perfchart/Perfchart">
    <file>table/pc-data-table.ui</file>
  </gresource>
</gresources>
