cli_support = static_library('cli-support', 'pc-test-cli.c', dependencies: export_support_dep)

foreach name : ['commands', 'failures', 'perf', 'text']
  test('cli-' + name,
    executable('test-' + name, 'test-' + name + '.c',
      link_with: cli_support,
      dependencies: export_support_dep,
    ),
    depends: cli_exe, suite: 'cli', kwargs: test_kwargs,
  )
endforeach
