<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/perfchart/Perfchart">
    <file>s390/pc-counter-sets-tab.ui</file>
    <file>s390/pc-s390-sample-panel.ui</file>
  </gresource>
</gresources>
