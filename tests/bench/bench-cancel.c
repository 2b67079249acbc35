/* Cancels loads at many moments, and prints the longest wait for the loader to return.
 * Usage: bench-cancel RECORDING */

#include "config.h"

#include "model/pc-loader.h"

#define N_MOMENTS 10

typedef struct
{
  const char *path;
  GCancellable *cancellable;
  gint64 end_us;
} Load;

/* Freeing a session that did load is no part of the wait. */
static gpointer
run_load (gpointer data)
{
  Load *load = data;
  g_autoptr (PcLoader) loader = pc_loader_new (load->path, NULL);
  g_autoptr (PcSession) session = pc_loader_load (loader, load->cancellable, NULL);

  load->end_us = g_get_monotonic_time ();
  return GINT_TO_POINTER (session != NULL);
}

static gint64
time_cancel_us (const char *path, gint64 delay_us)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Load load = { path, cancellable };
  GThread *thread = g_thread_new ("load", run_load, &load);
  gint64 cancel_us;

  g_usleep (delay_us);
  cancel_us = g_get_monotonic_time ();
  g_cancellable_cancel (cancellable);
  g_thread_join (thread);
  return load.end_us - cancel_us;
}

int
main (int argc, char **argv)
{
  gint64 start_us = g_get_monotonic_time ();
  Load whole = { argv[argc - 1] };
  gint64 worst_us = 0;

  if (argc != 2 || run_load (&whole) == NULL)
    {
      g_printerr ("Usage: bench-cancel RECORDING\n");
      return 2;
    }
  for (int i = 0; i < N_MOMENTS; i++)
    {
      gint64 wait_us =
          time_cancel_us (whole.path, (whole.end_us - start_us) * (2 * i + 1) / (2 * N_MOMENTS));

      worst_us = MAX (worst_us, wait_us);
    }
  g_print ("longest wait after Cancel: %.0f ms\n", (double) worst_us / 1000);
  return 0;
}
