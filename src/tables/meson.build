tables_folder = meson.project_source_root() / 'resources' / 'tables'
tables_sources = files(
  'pc-metric-table.c',
  'pc-s390-names.c',
  'pc-table-file.c',
)
tables_sources += gnome.compile_resources('pc-tables-resources',
  tables_folder / 'tables.gresource.xml',
  source_dir: tables_folder,
  c_name: 'pc_tables',
)

tables_deps = [base_dep]
tables_dep = declare_dependency(
  link_with: static_library('tables', tables_sources, dependencies: tables_deps),
  dependencies: tables_deps,
)
