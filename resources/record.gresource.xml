<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/perfchart/Perfchart">
    <file>record/pc-event-details.ui</file>
    <file>record/pc-event-picker.ui</file>
    <file>record/pc-events-editor.ui</file>
    <file>record/pc-machine-window.ui</file>
    <file>record/pc-options-editor.ui</file>
    <file>record/pc-plan-row.ui</file>
    <file>record/pc-preset-row.ui</file>
    <file>record/pc-process-chooser.ui</file>
    <file>record/pc-pt-options.ui</file>
    <file>record/pc-record-window.ui</file>
    <file>record/pc-run-view.ui</file>
  </gresource>
</gresources>
