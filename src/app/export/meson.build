app_sources += files(
  'pc-export-button.c',
)
