series_sources = files(
  'pc-cpu-set.c',
  'pc-event-table.c',
  'pc-formula.c',
  'pc-gaps.c',
  'pc-search.c',
  'pc-series-builder.c',
  'pc-series-counter.c',
  'pc-series-level.c',
  'pc-series-state.c',
  'pc-series.c',
  'pc-sort.c',
  'pc-tasks.c',
)

series_deps = [base_dep]
series_dep = declare_dependency(
  link_with: static_library('series', series_sources, dependencies: series_deps),
  dependencies: series_deps,
)
