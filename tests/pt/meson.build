pt_writer_dep = declare_dependency(
  link_with: static_library('pt-writer', 'pc-pt-writer.c', dependencies: builder_dep),
  include_directories: include_directories('.'),
  dependencies: builder_dep,
)

make_pt_example = executable('make-pt-example', 'make-pt-example.c', dependencies: pt_writer_dep)

# The tabs' arithmetic is free of GTK, so it is tested also where the window is not built.
pt_test_sources = files(
  '../../src/app/pc-search.c',
  '../../src/app/power/pc-event-rows.c',
  '../../src/app/power/pc-event-search.c',
  '../../src/app/power/pc-event-words.c',
  '../../src/app/power/pc-residency.c',
  'pc-pt-test.c',
)
pt_test_deps = [support_dep, pt_writer_dep]
pt_test_dep = declare_dependency(
  link_with: static_library('pt-test', pt_test_sources, dependencies: pt_test_deps),
  dependencies: pt_test_deps,
)

foreach name : ['scanner', 'decoder', 'oracles', 'tracepoints', 'tables']
  test('pt-' + name,
    executable('test-pt-' + name, f'test-pt-@name@.c', dependencies: pt_test_dep),
    depends: make_pt_example,
    suite: 'pt',
    kwargs: test_kwargs,
  )
endforeach

if get_option('gui')
  test('pt-tabs', with_display,
    args: executable('test-pt-tabs', 'test-pt-tabs.c', dependencies: [ui_support_dep, pt_test_dep]),
    suite: 'pt',
    kwargs: test_kwargs,
  )
endif

libipt_dep = cc.find_library('ipt', has_headers: 'intel-pt.h', required: false)
test('pt-libipt',
  executable('test-pt-libipt', 'test-pt-libipt.c',
    c_args: libipt_dep.found() ? ['-DHAVE_LIBIPT'] : [],
    dependencies: [decode_dep, libipt_dep],
  ),
  suite: 'pt',
  kwargs: test_kwargs,
)
