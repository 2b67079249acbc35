builder_sources = files(
  'pc-builder-container.c',
  'pc-builder.c',
)
builder_deps = [format_dep, declare_dependency(include_directories: include_directories('..'))]
builder_dep = declare_dependency(
  link_with: static_library('builder', builder_sources, dependencies: builder_deps),
  dependencies: builder_deps,
)
