fake_machine = static_library('fake-machine', 'pc-fake-machine.c', dependencies: support_dep)

foreach name : ['event-list', 'catalogue', 'encoding', 'review', 'presets', 'recorder', 'commands']
  exe = executable('test-' + name, 'test-@0@.c'.format(name),
    link_with: fake_machine,
    dependencies: support_dep,
  )
  test('record-' + name, exe, depends: cli_exe, suite: 'record', kwargs: test_kwargs)
endforeach

if get_option('gui')
  record_fixture = static_library('record-fixture', 'pc-record-fixture.c',
    dependencies: ui_support_dep,
  )
  foreach name : ['window', 'unprivileged']
    exe = executable('test-' + name, 'test-@0@.c'.format(name),
      link_with: [record_fixture, fake_machine],
      dependencies: ui_support_dep,
    )
    test('record-' + name, with_display,
      args: exe,
      depends: compiled_schemas,
      suite: 'record',
      kwargs: test_kwargs,
    )
  endforeach
endif
