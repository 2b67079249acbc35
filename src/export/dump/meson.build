export_sources += files(
  'pc-pt-dump.c',
)
