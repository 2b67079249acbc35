app_sources += files(
  'pc-power-events-tab.c',
  'pc-residency-tab.c',
)
