# The copies in the build folder serve the program when it runs uninstalled.
foreach theme_folder, suffix : {'scalable': '.svg', 'symbolic': '-symbolic.svg'}
  fs.copyfile('perfchart' + suffix, app_id + suffix,
    install: true,
    install_dir: datadir / 'icons/hicolor' / theme_folder / 'apps',
  )
endforeach
