support_deps = [builder_dep, export_dep, record_dep]
support_args = '-DPC_TEST_CLI="@0@"'.format(meson.project_build_root() / 'src/cli/perfchart-cli')
support_dep = declare_dependency(
  link_with: static_library('support', 'pc-test.c', c_args: support_args, dependencies: support_deps),
  compile_args: support_args,
  dependencies: support_deps,
)

if get_option('gui')
  ui_support_deps = [support_dep, app_dep]
  ui_support_dep = declare_dependency(
    link_with: static_library('ui-support', 'pc-test-ui.c', dependencies: ui_support_deps),
    # Nothing refers to this file, so the linker would not take it from a library.
    sources: files('pc-test-ui-leaks.c'),
    dependencies: ui_support_deps,
  )
endif
