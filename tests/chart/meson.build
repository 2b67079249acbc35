foreach name : ['view', 'scales', 'paint', 'readout', 'picture']
  test('chart-' + name,
    executable('test-chart-' + name, 'test-@0@.c'.format(name), dependencies: [sketch_dep, chart_dep]),
    suite: 'chart',
    kwargs: test_kwargs,
  )
endforeach

bench_paint = executable('bench-paint', 'bench-paint.c', dependencies: chart_dep)
