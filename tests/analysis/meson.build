foreach name : ['selection', 'editor']
  test('analysis-' + name, with_display,
    args: executable('test-analysis-' + name, 'test-analysis-@0@.c'.format(name),
      dependencies: [ui_support_dep, sketch_dep],
    ),
    suite: 'analysis',
    kwargs: test_kwargs,
  )
endforeach
