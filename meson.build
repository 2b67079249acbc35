project('perfchart', 'c',
  version: '1.0.0',
  license: 'MIT',
  meson_version: '>= 1.0.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

app_id = 'io.github.perfchart.Perfchart'

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

prefix = get_option('prefix')
pkgdatadir = get_option('datadir') / 'perfchart'

config = configuration_data()
config.set('_GNU_SOURCE', 1)
config.set_quoted('PC_APP_ID', app_id)
config.set_quoted('PC_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', 'perfchart')
config.set_quoted('PC_LOCALEDIR', prefix / get_option('localedir'))
config.set_quoted('PC_PKGDATADIR', prefix / pkgdatadir)
configure_file(output: 'config.h', configuration: config)

# Pinning both ends keeps one source free of warnings on old and new libraries.
add_project_arguments(
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_74', '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_74',
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8', '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2', '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
  cc.get_supported_arguments(
    '-Wno-unused-parameter', '-Wno-missing-field-initializers', '-Wmissing-prototypes',
    '-Wshadow', '-Wformat-security', '-Wvla',
  ),
  language: 'c',
)

if get_option('fuzz')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'c')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'c')
endif

base_dep = declare_dependency(
  include_directories: include_directories('.', 'src'),
  dependencies: [dependency('gio-unix-2.0', version: '>= 2.74'), cc.find_library('m')],
)

subdir('resources')
subdir('src')
subdir('data')
subdir('po')
if get_option('tests')
  subdir('tests')
endif
