foreach name : ['queries', 'containers', 'formula']
  test('series-' + name,
    executable('test-series-' + name, 'test-series-@0@.c'.format(name), dependencies: series_dep),
    suite: 'series',
    kwargs: test_kwargs,
  )
endforeach

benchmark('series',
  executable('bench-series', 'bench-series.c', dependencies: series_dep),
  timeout: 600,
)
