cli_sources += files(
  'pc-command-command.c',
  'pc-command-events.c',
  'pc-record-cli.c',
)
