app_sources += files(
  'pc-counter-sets-tab.c',
  'pc-s390-report.c',
  'pc-s390-sample-panel.c',
  'pc-s390-sample.c',
)
app_sources += gnome.compile_resources('pc-s390-resources',
  meson.project_source_root() / 'resources' / 's390.gresource.xml',
  source_dir: meson.project_source_root() / 'ui',
  c_name: 'pc_s390',
)
