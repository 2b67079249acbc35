export_sources = files(
  'pc-cell.c',
  'pc-export-rows.c',
  'pc-export.c',
  'pc-leftovers.c',
  'pc-output.c',
  'pc-perf-report.c',
  'pc-plain.c',
  'pc-writer-csv.c',
  'pc-writer-json.c',
  'pc-writer-trace.c',
)
subdir('dump')

export_deps = [chart_dep, dependency('json-glib-1.0')]
export_dep = declare_dependency(
  link_with: static_library('export', export_sources, dependencies: export_deps),
  dependencies: export_deps,
)
