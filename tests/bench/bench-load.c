/* Runs perf and "perfchart-cli info" in turn on a warm cache, and prints medians and ratios. */

#include "config.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>

#define MAX_RUNS 99

typedef struct
{
  double seconds[MAX_RUNS];
  double peak_mb;
  gboolean failed;
} Timing;

static int n_runs = 5;
static int size_mb = 200;
static gboolean without_perf;
static gboolean with_paint;
static GString *paint_report;

static void
run_once (const char *const *argv, Timing *timing, int run)
{
  GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL
                      | G_SPAWN_STDERR_TO_DEV_NULL;
  gint64 start_us = g_get_monotonic_time ();
  struct rusage usage = { 0 };
  int status = 0;
  GPid pid;

  if (!g_spawn_async (NULL, (char **) argv, NULL, flags, NULL, NULL, &pid, NULL)
      || wait4 (pid, &status, 0, &usage) < 0 || status != 0)
    timing->failed = TRUE;
  timing->seconds[run] = (double) (g_get_monotonic_time () - start_us) / 1e6;
  timing->peak_mb = MAX (timing->peak_mb, (double) usage.ru_maxrss * 1024 / 1e6);
}

static int
compare_doubles (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
get_median (Timing *timing)
{
  qsort (timing->seconds, n_runs, sizeof (double), compare_doubles);
  return timing->seconds[n_runs / 2];
}

/* The quickest way to get the same facts from perf. Finding out which also warms the cache. */
static GStrv
choose_perf_command (const char *const *load, const char *path)
{
  const char *words = "perf script -F cpu,time,event,period -f -i";
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *info = NULL;
  g_auto (GStrv) list = NULL;

  g_spawn_sync (NULL, (char **) load, NULL, G_SPAWN_DEFAULT, NULL, NULL, &info, NULL, NULL, NULL);
  if (info != NULL && strstr (info, "pt/frequency") != NULL)
    words = "perf script --itrace=qpwe -F cpu,time,event,synth -f -i";
  else if (info != NULL && strstr (info, "s390/") != NULL)
    words = "perf report -D -f -i";
  list = g_strsplit (words, " ", -1);
  g_strv_builder_addv (builder, (const char **) list);
  g_strv_builder_add (builder, path);
  return g_strv_builder_end (builder);
}

static gboolean
measure_paint (const char *path, const char *name)
{
  g_autofree char *report = NULL;
  int status = -1;

  g_spawn_sync (NULL, (char *[]){ PC_BENCH_PAINT, (char *) path, NULL }, NULL, G_SPAWN_DEFAULT,
                NULL, NULL, &report, NULL, &status, NULL);
  g_string_append_printf (paint_report, "\n%s: 32 lanes of 1600 px\n%s", name,
                          status == 0 ? report : "FAILED\n");
  return status == 0;
}

static gboolean
measure (const char *path)
{
  const char *const load[] = { PC_TEST_CLI, "info", path, NULL };
  g_auto (GStrv) perf = choose_perf_command (load, path);
  g_autofree char *name = g_path_get_basename (path);
  Timing ours = { 0 }, perfs = { .failed = without_perf };
  GStatBuf status = { 0 };

  for (int run = 0; run < n_runs; run++)
    {
      if (!perfs.failed)
        run_once ((const char *const *) perf, &perfs, run);
      run_once (load, &ours, run);
    }

  g_stat (path, &status);
  g_print ("%-18s %7.0f %8.3f %8.0f", name, (double) status.st_size / 1e6, get_median (&ours),
           ours.peak_mb);
  if (!perfs.failed)
    g_print (" %8.3f %8.0f %7.1f %6.0f %%", get_median (&perfs), perfs.peak_mb,
             get_median (&perfs) / get_median (&ours), 100 * ours.peak_mb / perfs.peak_mb);
  g_print ("%s\n", ours.failed ? "  FAILED" : perfs.failed && !without_perf ? "  perf failed" : "");
  return !ours.failed && (!with_paint || measure_paint (path, name));
}

static gboolean
make_and_measure (const char *kind)
{
  g_autofree char *folder = g_dir_make_tmp ("perfchart-bench-XXXXXX", NULL);
  g_autofree char *path = g_build_filename (folder, kind, NULL);
  g_autofree char *size = g_strdup_printf ("%d", size_mb);
  Timing making = { 0 };
  gboolean worked;

  run_once ((const char *[]){ PC_MAKE_INPUT, kind, size, path, NULL }, &making, 0);
  worked = !making.failed && measure (path);
  g_remove (path);
  g_rmdir (folder);
  return worked;
}

int
main (int argc, char **argv)
{
  static const char *const kinds[] = { "samples", "pt-power", "pt-branch", "s390-cfdiag", "crowd" };
  static const GOptionEntry options[] = {
    { "runs", 0, 0, G_OPTION_ARG_INT, &n_runs, "Runs of each program (5)", "N" },
    { "size-mb", 0, 0, G_OPTION_ARG_INT, &size_mb, "Size of the inputs made without FILE (200)",
      "N" },
    { "without-perf", 0, 0, G_OPTION_ARG_NONE, &without_perf, "Run only Perfchart", NULL },
    { "paint", 0, 0, G_OPTION_ARG_NONE, &with_paint, "Also time painting", NULL },
    { NULL },
  };
  g_autoptr (GOptionContext) context = g_option_context_new ("[FILE...]");
  g_autoptr (GError) error = NULL;
  gboolean worked = TRUE;

  g_option_context_add_main_entries (context, options, NULL);
  if (!g_option_context_parse (context, &argc, &argv, &error))
    {
      g_printerr ("bench-load: %s\n", error->message);
      return 2;
    }
  n_runs = CLAMP (n_runs, 1, MAX_RUNS);
  paint_report = g_string_new (NULL);

  g_print ("%-18s %7s %8s %8s %8s %8s %7s %8s\n", "input", "MB", "load s", "peak MB", "perf s",
           "peak MB", "faster", "memory");
  for (int i = 1; i < argc; i++)
    worked &= measure (argv[i]);
  for (guint i = 0; argc == 1 && i < G_N_ELEMENTS (kinds); i++)
    worked &= make_and_measure (kinds[i]);
  g_print ("%s", paint_report->str);
  return worked ? 0 : 1;
}
