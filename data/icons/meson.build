# The copies in the build folder serve the program when it runs uninstalled.
foreach theme_folder, suffix : {'scalable': '.svg', 'symbolic': '-symbolic.svg'}
  configure_file(
    input: 'perfchart' + suffix,
    output: app_id + suffix,
    copy: true,
    install_dir: get_option('datadir') / 'icons/hicolor' / theme_folder / 'apps',
  )
endforeach
