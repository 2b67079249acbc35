record_sources = files(
  'pc-pfm.c',
)

record_deps = [tables_dep, cc.find_library('pfm', has_headers: 'perfmon/pfmlib_perf_event.h')]
record_dep = declare_dependency(
  link_with: static_library('record', record_sources, dependencies: record_deps),
  dependencies: record_deps,
)
