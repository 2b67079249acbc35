format_sources = files(
)

format_deps = [base_dep, dependency('libzstd')]
format_dep = declare_dependency(
  link_with: static_library('format', format_sources, dependencies: format_deps),
  dependencies: format_deps,
)
