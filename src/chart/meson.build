chart_sources = files(
  'pc-axis.c',
  'pc-brush-states.c',
  'pc-brush.c',
  'pc-canvas.c',
  'pc-chart.c',
  'pc-frame.c',
  'pc-legend.c',
  'pc-palette.c',
  'pc-picture.c',
  'pc-plot.c',
  'pc-readout.c',
  'pc-ruler.c',
  'pc-sheet.c',
)

chart_deps = [model_dep, dependency('pangocairo'), dependency('cairo-pdf'), dependency('cairo-svg')]
chart_dep = declare_dependency(
  link_with: static_library('chart', chart_sources, dependencies: chart_deps),
  dependencies: chart_deps,
)
