<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/perfchart/Perfchart/tables">
    <file>metrics.tsv</file>
    <file>s390-counters.tsv</file>
  </gresource>
</gresources>
