app_sources += files(
  'pc-formula-editor.c',
  'pc-formula-entry.c',
  'pc-formula-preview.c',
  'pc-selection-report.c',
  'pc-selection-tab.c',
)
app_sources += gnome.compile_resources('analysis-resources',
  meson.project_source_root() / 'resources' / 'analysis.gresource.xml',
  source_dir: meson.project_source_root() / 'ui',
  c_name: 'pc_analysis',
)
