decode_sources = files(
  'pc-dataset.c',
  'pc-decode.c',
  'pc-decoding.c',
  'pc-losses.c',
  'pc-threads.c',
  'pc-time-bounds.c',
  'pc-track-info.c',
)
subdir('counters')
subdir('pt')
subdir('s390')
subdir('tracepoints')

decode_deps = [format_dep, series_dep, tables_dep, dependency('libtraceevent')]
decode_dep = declare_dependency(
  link_with: static_library('decode', decode_sources, dependencies: decode_deps),
  dependencies: decode_deps,
)
