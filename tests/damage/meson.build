damage_deps = [support_dep, pt_writer_dep]
damage_dep = declare_dependency(
  link_with: [
    static_library('damage', 'pc-exercise.c', 'pc-specimens.c', dependencies: damage_deps),
    s390_builder,
  ],
  dependencies: damage_deps,
)

foreach name : ['damage', 'limits']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: damage_dep),
    depends: cli_exe,
    suite: 'damage',
    kwargs: test_kwargs,
  )
endforeach
