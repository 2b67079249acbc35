record_sources = files(
  'pc-advice.c',
  'pc-catalogue-search.c',
  'pc-catalogue.c',
  'pc-cpu-model.c',
  'pc-event-list-parse.c',
  'pc-event-list.c',
  'pc-host.c',
  'pc-machine-plan.c',
  'pc-outcome.c',
  'pc-perf-command.c',
  'pc-perf-event.c',
  'pc-pfm-event.c',
  'pc-pfm.c',
  'pc-plan-options.c',
  'pc-plan.c',
  'pc-presets.c',
  'pc-process-family.c',
  'pc-recorder.c',
  'pc-review-events.c',
  'pc-review-pt.c',
  'pc-review.c',
  'pc-target.c',
)

record_deps = [tables_dep, cc.find_library('pfm', has_headers: 'perfmon/pfmlib_perf_event.h')]
record_dep = declare_dependency(
  link_with: static_library('record', record_sources, dependencies: record_deps),
  dependencies: record_deps,
)
