builder_sources = files(
  'pc-builder-container.c',
  'pc-builder.c',
)
builder_dep = declare_dependency(
  link_with: static_library('builder', builder_sources, dependencies: format_dep),
  include_directories: include_directories('..'),
  dependencies: format_dep,
)
