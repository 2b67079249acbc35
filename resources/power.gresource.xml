<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/perfchart/Perfchart">
    <file>power/pc-event-view.ui</file>
    <file>power/pc-power-events.ui</file>
    <file>power/pc-residency-panel.ui</file>
    <file>power/pc-residency-view.ui</file>
  </gresource>
</gresources>
