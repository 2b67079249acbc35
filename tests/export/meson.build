export_support_dep = declare_dependency(
  link_with: static_library('export-support', 'pc-test-export.c', dependencies: support_dep),
  dependencies: support_dep,
)

foreach name : ['formats', 'output']
  test('export-' + name,
    executable('test-' + name, 'test-' + name + '.c', dependencies: export_support_dep),
    suite: 'export', kwargs: test_kwargs,
  )
endforeach

if get_option('gui')
  test('export-menu', with_display,
    args: executable('test-menu', 'test-menu.c', dependencies: [export_support_dep, ui_support_dep]),
    suite: 'export', kwargs: test_kwargs,
  )
endif
