app_config = {'APP_ID': app_id, 'APP_PATH': '/' + app_id.replace('.', '/')}

if get_option('gui')
  schema = configure_file(
    input: 'perfchart.gschema.xml.in',
    output: app_id + '.gschema.xml',
    configuration: app_config,
    install_dir: get_option('datadir') / 'glib-2.0/schemas',
  )
  # For running uninstalled. gnome.compile_schemas() reads only the source folder.
  compiled_schemas = custom_target(
    input: schema,
    output: 'gschemas.compiled',
    command: [find_program('glib-compile-schemas'), '--strict', '@OUTDIR@'],
    build_by_default: true,
  )

  subdir('icons')
endif
