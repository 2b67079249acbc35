s390_builder = static_library('s390-builder', 'pc-s390-builder.c', dependencies: builder_dep)
make_s390_examples = executable('make-s390-examples', 'make-s390-examples.c',
  link_with: s390_builder,
  dependencies: builder_dep,
)

foreach name : ['payload', 'decode', 'output', 'truth']
  test('s390-' + name,
    executable('test-s390-' + name, 'test-s390-@0@.c'.format(name),
      link_with: s390_builder,
      dependencies: support_dep,
    ),
    depends: [cli_exe, make_s390_examples],
    suite: 's390',
    kwargs: test_kwargs,
  )
endforeach

if get_option('gui')
  test('s390-tab', with_display,
    args: executable('test-s390-tab', 'test-s390-tab.c',
      link_with: s390_builder,
      dependencies: ui_support_dep,
    ),
    suite: 's390',
    kwargs: test_kwargs,
  )
endif
