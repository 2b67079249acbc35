decode_sources += files(
  'pc-counter-decoder.c',
  'pc-counter-info.c',
  'pc-counter.c',
  'pc-group-reads.c',
  'pc-stat-rounds.c',
  'pc-throttles.c',
)
