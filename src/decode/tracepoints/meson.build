decode_sources += files(
  'pc-power-tracepoints.c',
)
