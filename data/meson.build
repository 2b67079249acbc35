fs = import('fs')
datadir = get_option('datadir')

subdir('examples')

foreach program : ['perfchart-cli'] + (get_option('gui') ? ['perfchart'] : [])
  install_man('man' / program + '.1')
  install_data('completion' / program, install_dir: datadir / 'bash-completion/completions')
endforeach

if not get_option('gui')
  subdir_done()
endif

subdir('icons')

app_config = {'APP_ID': app_id, 'APP_PATH': '/' + app_id.replace('.', '/')}

schema = configure_file(
  input: 'perfchart.gschema.xml.in',
  output: app_id + '.gschema.xml',
  configuration: app_config,
  install_dir: datadir / 'glib-2.0/schemas',
)
# For running uninstalled. gnome.compile_schemas() reads only the source folder.
compiled_schemas = custom_target(
  input: schema,
  output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '@OUTDIR@'],
  build_by_default: true,
)

translated_files = [
  ['perfchart.desktop.in', '.desktop', 'desktop', 'applications'],
  ['perfchart.metainfo.xml.in', '.metainfo.xml', 'xml', 'metainfo'],
  ['perfchart.mime.xml.in', '.xml', 'xml', 'mime/packages'],
]
desktop_files = []
foreach row : translated_files
  desktop_files += i18n.merge_file(
    input: configure_file(input: row[0], output: '@PLAINNAME@', configuration: app_config),
    output: app_id + row[1],
    type: row[2],
    po_dir: meson.project_source_root() / 'po',
    install: true,
    install_dir: datadir / row[3],
  )
endforeach

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: true,
  update_desktop_database: true,
  update_mime_database: true,
)
