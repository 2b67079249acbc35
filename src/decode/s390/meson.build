decode_sources += files(
  'pc-s390-collector.c',
  'pc-s390-counter-set-decoder.c',
  'pc-s390-events.c',
  'pc-s390-pai-decoder.c',
  'pc-s390-payload.c',
  'pc-s390-sampling-decoder.c',
  'pc-s390-store.c',
  'pc-s390-tracks.c',
)
