decode_sources = files(
)
subdir('pt')
subdir('s390')
subdir('tracepoints')

decode_deps = [format_dep, series_dep, tables_dep, dependency('libtraceevent')]
decode_dep = declare_dependency(
  link_with: static_library('decode', decode_sources, dependencies: decode_deps),
  dependencies: decode_deps,
)
