<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/perfchart/Perfchart">
    <file>export/pc-export-button.ui</file>
  </gresource>
</gresources>
