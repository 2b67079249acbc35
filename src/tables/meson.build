tables_sources = files(
)

tables_deps = [base_dep]
tables_dep = declare_dependency(
  link_with: static_library('tables', tables_sources, dependencies: tables_deps),
  dependencies: tables_deps,
)
