app_sources = files(
  'pc-application.c',
  'pc-check-list.c',
  'pc-chip-bar.c',
  'pc-chip.c',
  'pc-command-box.c',
  'pc-document-view.c',
  'pc-error-page.c',
  'pc-failure-dialog.c',
  'pc-files.c',
  'pc-filter-buttons.c',
  'pc-filter-choices.c',
  'pc-filter-list.c',
  'pc-folders.c',
  'pc-loading-page.c',
  'pc-message-box.c',
  'pc-open-dialog.c',
  'pc-painting.c',
  'pc-recent-list.c',
  'pc-recording-tab.c',
  'pc-release.c',
  'pc-search.c',
  'pc-settings.c',
  'pc-sidebar-row.c',
  'pc-sidebar.c',
  'pc-start-page.c',
  'pc-tab-host.c',
  'pc-track-outline.c',
  'pc-window.c',
)
app_sources += gnome.compile_resources(
  'pc-window-resources', '../../resources/window.gresource.xml',
  source_dir: ['../../resources', '../../ui', '../../data'],
  c_name: 'pc_window',
)
subdir('analysis')
subdir('export')
subdir('power')
subdir('record')
subdir('s390')
subdir('table')
subdir('timeline')

app_deps = [
  export_dep,
  record_dep,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
]
# Linked whole, because nothing refers to the resources' constructors.
app_dep = declare_dependency(
  link_whole: static_library('app', app_sources, dependencies: app_deps),
  dependencies: app_deps,
)

perfchart = executable('perfchart', 'main.c', dependencies: app_dep, install: true)
