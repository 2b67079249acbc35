app_sources += files(
  'pc-export-button.c',
  'pc-export-chooser.c',
  'pc-export-job.c',
)
app_sources += gnome.compile_resources('export-resources',
  meson.project_source_root() / 'resources' / 'export.gresource.xml',
  source_dir: meson.project_source_root() / 'ui',
  c_name: 'pc_export',
)
