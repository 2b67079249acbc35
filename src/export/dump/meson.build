export_sources += files(
  'pc-pt-dump.c',
  'pc-s390-aux.c',
  'pc-s390-dump.c',
)
