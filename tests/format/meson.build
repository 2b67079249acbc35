foreach name : ['container', 'source']
  test(name, executable('test-' + name, 'test-' + name + '.c', dependencies: support_dep),
    suite: 'format',
    kwargs: test_kwargs,
  )
endforeach
