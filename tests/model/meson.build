sketch_dep = declare_dependency(
  link_with: static_library('sketch', 'pc-sketch.c', dependencies: support_dep),
  dependencies: support_dep,
)

foreach name : ['queries', 'filters', 'metrics', 'document', 'units']
  test('model-' + name,
    executable('test-model-' + name, 'test-model-@0@.c'.format(name), dependencies: sketch_dep),
    suite: 'model',
    kwargs: test_kwargs,
  )
endforeach
