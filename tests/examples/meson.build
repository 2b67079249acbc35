test('counters-example',
  executable('test-counters-example', 'test-counters-example.c', dependencies: support_dep),
  depends: executable('make-counters-example', 'make-counters-example.c', dependencies: builder_dep),
  suite: 'examples',
  kwargs: test_kwargs,
)
