foreach theme_folder, suffix : {'scalable': '.svg', 'symbolic': '-symbolic.svg'}
  install_data('perfchart' + suffix,
    rename: app_id + suffix,
    install_dir: datadir / 'icons/hicolor' / theme_folder / 'apps',
  )
endforeach
