model_sources += files(
  'pc-row.c',
  'pc-rows.c',
  'pc-viewport.c',
)
