executable('make-seeds', 'make-seeds.c', dependencies: damage_dep)

foreach name : ['container', 'pt', 's390', 'formula', 'event-list']
  executable('fuzz-' + name, 'fuzz-' + name + '.c',
    dependencies: damage_dep,
    link_args: '-fsanitize=fuzzer',
  )
endforeach
