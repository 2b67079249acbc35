test_env = environment({
  'G_TEST_SRCDIR': meson.project_source_root(),
  'G_TEST_BUILDDIR': meson.project_build_root(),
  'GSETTINGS_BACKEND': 'memory',
  'GSETTINGS_SCHEMA_DIR': meson.project_build_root() / 'data',
  'GIO_USE_VFS': 'local',
  'LC_ALL': 'C.UTF-8',
})
test_kwargs = {'env': test_env, 'protocol': 'tap', 'timeout': 600}

# Runs a test on an X server of its own: test(name, with_display, args: exe, kwargs: test_kwargs)
with_display = find_program('../build-aux/with-display')

subdir('builder')
subdir('support')
subdir('format')
subdir('series')
subdir('decode')
subdir('model')
subdir('chart')
subdir('export')
subdir('cli')
subdir('pt')
subdir('s390')
subdir('record')
subdir('examples')
subdir('damage')
subdir('bench')
subdir('packaging')
if get_option('gui')
  subdir('timeline')
  subdir('analysis')
  subdir('app')
endif
if get_option('fuzz')
  subdir('fuzz')
endif
