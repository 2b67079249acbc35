# Simulated recordings. The copies in the build folder serve the program when it runs uninstalled.
foreach name : ['counters', 'pt-power', 's390-counters', 's390-pai']
  fs.copyfile(name + '.data', install: true, install_dir: pkgdatadir / 'examples')
endforeach
