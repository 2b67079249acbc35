bench_paint = executable('bench-paint', 'bench-paint.c', dependencies: chart_dep)
