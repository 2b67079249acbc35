make_input = executable('make-input', 'make-input.c',
  link_with: s390_builder,
  dependencies: pt_writer_dep,
)

benchmark('load',
  executable('bench-load', 'bench-load.c',
    c_args: [support_args, '-DPC_MAKE_INPUT="@0@"'.format(make_input.full_path())],
    dependencies: base_dep,
  ),
  depends: [cli_exe, make_input],
  timeout: 0,
  verbose: true,
)
