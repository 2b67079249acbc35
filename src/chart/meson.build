chart_sources = files(
  'pc-picture.c',
)

chart_deps = [model_dep, dependency('pangocairo'), dependency('cairo-pdf'), dependency('cairo-svg')]
chart_dep = declare_dependency(
  link_with: static_library('chart', chart_sources, dependencies: chart_deps),
  dependencies: chart_deps,
)
