app_sources += files(
  'pc-timeline.c',
)
