decode_sources += files(
  'pc-power-tracepoints.c',
  'pc-tracepoint-field.c',
)
