packaging_kwargs = test_kwargs + {'suite': 'packaging'}

test('layers', find_program('test-layers.sh'), kwargs: packaging_kwargs)
test('scripts', find_program('test-scripts.sh'), kwargs: packaging_kwargs)
test('manual', find_program('test-manual.sh'),
  args: get_option('gui') ? ['perfchart'] : [],
  kwargs: packaging_kwargs,
)
test('translations', find_program('test-translations.sh'), kwargs: packaging_kwargs)

if get_option('gui')
  test('metadata', find_program('test-metadata.sh'),
    args: [app_id, meson.project_version()],
    depends: desktop_files,
    kwargs: packaging_kwargs,
  )
  test('install', find_program('test-install.sh'),
    args: [app_id, prefix],
    kwargs: packaging_kwargs,
  )
  test('ui-driver', with_display,
    args: executable('test-ui-driver', 'test-ui-driver.c', dependencies: ui_support_dep),
    kwargs: packaging_kwargs,
  )
endif
