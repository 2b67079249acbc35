app_sources += files(
  'pc-counter-sets-tab.c',
)
