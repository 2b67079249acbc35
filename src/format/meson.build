format_sources = files(
  'pc-description.c',
  'pc-error.c',
  'pc-event-ids.c',
  'pc-event-name.c',
  'pc-framer.c',
  'pc-header.c',
  'pc-inflater.c',
  'pc-parser.c',
  'pc-preamble.c',
  'pc-problems.c',
  'pc-reader.c',
  'pc-sample.c',
  'pc-sections.c',
  'pc-source.c',
  'pc-text.c',
  'pc-tracing-data.c',
)

format_deps = [base_dep, dependency('libzstd')]
format_dep = declare_dependency(
  link_with: static_library('format', format_sources, dependencies: format_deps),
  dependencies: format_deps,
)
