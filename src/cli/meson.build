cli_sources = files(
  'main.c',
  'pc-cli.c',
  'pc-command-aux.c',
  'pc-command-dump.c',
  'pc-command-export.c',
  'pc-command-info.c',
  'pc-command-plot.c',
  'pc-command-stats.c',
  'pc-json.c',
  'pc-request-tracks.c',
  'pc-request.c',
  'pc-stats-json.c',
  'pc-stats-text.c',
  'pc-table.c',
  'pc-time-options.c',
)
subdir('record')

cli_exe = executable('perfchart-cli', cli_sources,
  dependencies: [export_dep, record_dep],
  install: true,
)
