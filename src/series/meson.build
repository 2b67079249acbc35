series_sources = files(
)

series_deps = [base_dep]
series_dep = declare_dependency(
  link_with: static_library('series', series_sources, dependencies: series_deps),
  dependencies: series_deps,
)
