# Simulated recordings. The copies in the build folder serve the program when it runs uninstalled.
example_copies = []
foreach name : ['counters', 'pt-power', 's390-counters', 's390-pai']
  example_copies += fs.copyfile(name + '.data', install: true, install_dir: pkgdatadir / 'examples')
endforeach
