make_input = executable('make-input', 'make-input.c',
  link_with: s390_builder,
  dependencies: pt_writer_dep,
)

benchmark('load',
  executable('bench-load', 'bench-load.c',
    c_args: [
      support_args,
      '-DPC_MAKE_INPUT="@0@"'.format(make_input.full_path()),
      '-DPC_BENCH_PAINT="@0@"'.format(bench_paint.full_path()),
    ],
    dependencies: base_dep,
  ),
  args: '--paint',
  depends: [cli_exe, make_input, bench_paint],
  timeout: 0,
  verbose: true,
)

executable('bench-cancel', 'bench-cancel.c', dependencies: model_dep)
