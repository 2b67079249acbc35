# A folder may include only those above it.
subdir('format')
subdir('series')
subdir('tables')
subdir('decode')
subdir('model')
subdir('chart')
subdir('export')
subdir('record')
subdir('cli')
if get_option('gui')
  subdir('app')
endif
