app_sources += files(
  'pc-event-rows.c',
  'pc-event-search.c',
  'pc-event-view.c',
  'pc-event-words.c',
  'pc-frequency-histogram.c',
  'pc-power-events-tab.c',
  'pc-power-hints.c',
  'pc-residency-panel.c',
  'pc-residency-tab.c',
  'pc-residency-table.c',
  'pc-residency.c',
)
app_sources += gnome.compile_resources('power-resources',
  meson.project_source_root() / 'resources' / 'power.gresource.xml',
  source_dir: meson.project_source_root() / 'ui',
  c_name: 'pc_power',
)
