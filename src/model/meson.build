model_sources = files(
)
subdir('view')

model_deps = [decode_dep]
model_dep = declare_dependency(
  link_with: static_library('model', model_sources, dependencies: model_deps),
  dependencies: model_deps,
)
