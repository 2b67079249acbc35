app_sources = files(
)
subdir('analysis')
subdir('export')
subdir('power')
subdir('record')
subdir('s390')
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
