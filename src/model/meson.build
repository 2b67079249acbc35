model_sources = files(
  'pc-breakdown.c',
  'pc-comparison.c',
  'pc-counter-names.c',
  'pc-document.c',
  'pc-filter.c',
  'pc-formula-store.c',
  'pc-loader.c',
  'pc-metrics.c',
  'pc-query.c',
  'pc-session.c',
  'pc-spacing.c',
  'pc-track-list.c',
  'pc-track.c',
  'pc-units.c',
)
subdir('view')

model_deps = [decode_dep]
model_dep = declare_dependency(
  link_with: static_library('model', model_sources, dependencies: model_deps),
  dependencies: model_deps,
)
