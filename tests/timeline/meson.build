timeline_fixture = static_library('timeline-fixture', 'pc-timeline-fixture.c',
  dependencies: [ui_support_dep, sketch_dep],
)

foreach name : ['gestures', 'rows']
  test('timeline-' + name, with_display,
    args: executable('test-timeline-' + name, 'test-@0@.c'.format(name),
      link_with: timeline_fixture,
      dependencies: [ui_support_dep, sketch_dep],
    ),
    suite: 'timeline',
    kwargs: test_kwargs,
  )
endforeach
