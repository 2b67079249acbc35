app_sources += files(
  'pc-columns.c',
  'pc-data-table.c',
  'pc-follower.c',
  'pc-position-list.c',
  'pc-table-rows.c',
)
app_sources += gnome.compile_resources('table-resources',
  meson.project_source_root() / 'resources' / 'table.gresource.xml',
  source_dir: meson.project_source_root() / 'ui',
  c_name: 'pc_table',
)
