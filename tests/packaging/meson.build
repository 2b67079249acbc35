if get_option('gui')
  test('ui-driver', with_display,
    args: executable('test-ui-driver', 'test-ui-driver.c', dependencies: ui_support_dep),
    suite: 'packaging',
    kwargs: test_kwargs,
  )
endif
