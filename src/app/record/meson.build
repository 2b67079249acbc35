app_sources += files(
  'pc-record-window.c',
)
