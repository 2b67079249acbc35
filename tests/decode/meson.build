foreach name : ['counters', 'gaps', 'growth', 'threads', 'corpus', 'perf']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    suite: 'decode',
    kwargs: test_kwargs,
  )
endforeach
