decode_sources += files(
  'pc-s390-counter-set-decoder.c',
  'pc-s390-pai-decoder.c',
  'pc-s390-sampling-decoder.c',
)
