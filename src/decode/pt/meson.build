decode_sources += files(
  'pc-pt-decoder.c',
)
