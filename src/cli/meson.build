cli_sources = files(
)
subdir('record')
