pt_writer_dep = declare_dependency(
  link_with: static_library('pt-writer', 'pc-pt-writer.c', dependencies: builder_dep),
  include_directories: include_directories('.'),
  dependencies: builder_dep,
)

make_pt_example = executable('make-pt-example', 'make-pt-example.c', dependencies: pt_writer_dep)

foreach name : ['scanner']
  test('pt-' + name,
    executable('test-pt-' + name, f'test-pt-@name@.c', dependencies: [support_dep, pt_writer_dep]),
    suite: 'pt',
    kwargs: test_kwargs,
  )
endforeach

libipt_dep = cc.find_library('ipt', has_headers: 'intel-pt.h', required: false)
test('pt-libipt',
  executable('test-pt-libipt', 'test-pt-libipt.c',
    c_args: libipt_dep.found() ? ['-DHAVE_LIBIPT'] : [],
    dependencies: [decode_dep, libipt_dep],
  ),
  suite: 'pt',
  kwargs: test_kwargs,
)
