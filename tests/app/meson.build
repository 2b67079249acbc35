window_fixture = static_library('window-fixture', 'pc-window-fixture.c', dependencies: ui_support_dep)

foreach name : ['open', 'program', 'reload', 'chart', 'sidebar', 'filters', 'habits']
  exe = executable('test-' + name, 'test-@0@.c'.format(name),
    link_with: window_fixture,
    dependencies: ui_support_dep,
    export_dynamic: true,
  )
  test('window-' + name, with_display,
    args: exe,
    depends: [perfchart, compiled_schemas, example_copies],
    suite: 'window',
    kwargs: test_kwargs,
  )
endforeach
