#include "config.h"

#include "support/pc-test.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "model/pc-loader.h"

static char *folder;
static pid_t folder_owner;

static int
remove_entry (const char *path, const struct stat *status, int kind, struct FTW *place)
{
  return g_remove (path);
}

static void
remove_folder (void)
{
  if (getpid () == folder_owner)
    nftw (folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

char *
pc_test_path (const char *name)
{
  if (folder == NULL)
    {
      g_autoptr (GError) error = NULL;

      folder = g_dir_make_tmp ("perfchart-test-XXXXXX", &error);
      g_assert_no_error (error);
      folder_owner = getpid ();
      atexit (remove_folder);
    }
  return g_build_filename (folder, name, NULL);
}

char *
pc_test_write_bytes (const void *bytes, gsize size, const char *name)
{
  g_autoptr (GError) error = NULL;
  char *path = pc_test_path (name);

  /* A new file, since a session may still have the old one open. */
  g_remove (path);
  g_file_set_contents_full (path, bytes, (gssize) size, G_FILE_SET_CONTENTS_NONE, 0644, &error);
  g_assert_no_error (error);
  return path;
}

char *
pc_test_write (PcBuilder *builder, const char *name)
{
  g_autoptr (GBytes) bytes = pc_builder_finish (builder);

  return pc_test_write_bytes (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), name);
}

PcSession *
pc_test_try_load (const char *path, GError **error)
{
  g_autoptr (PcLoader) loader = pc_loader_new (path, NULL);

  return pc_loader_load (loader, NULL, error);
}

PcSession *
pc_test_load (const char *path)
{
  g_autoptr (GError) error = NULL;
  PcSession *session = pc_test_try_load (path, &error);

  g_assert_no_error (error);
  return session;
}

PcSession *
pc_test_load_built (PcBuilder *builder)
{
  g_autofree char *path = pc_test_write (builder, "built.data");

  return pc_test_load (path);
}

PcSummary
pc_test_summarize_range (PcSession *session, const char *track_id, gint64 start_ns, gint64 end_ns)
{
  PcTrack *track = pc_session_find_track (session, track_id);
  PcSummary summary;

  if (track == NULL)
    g_error ("There is no track %s", track_id);
  pc_track_summarize (track, PC_ALL_LANES, (PcRange){ start_ns, end_ns }, &summary);
  return summary;
}

PcSummary
pc_test_summarize (PcSession *session, const char *track_id)
{
  PcRange range = pc_session_get_range (session);

  return pc_test_summarize_range (session, track_id, range.start_ns, range.end_ns);
}

PcEventTotal
pc_test_event_total (PcSession *session, guint event)
{
  GArray *totals = pc_session_get_dataset (session)->event_totals;

  g_assert_cmpuint (event, <, totals->len);
  return g_array_index (totals, PcEventTotal, event);
}

void
pc_test_add_both_orders (const char *path, GTestDataFunc function)
{
  g_autofree char *little = g_strconcat (path, "/little-endian", NULL);
  g_autofree char *big = g_strconcat (path, "/big-endian", NULL);

  g_test_add_data_func (little, GUINT_TO_POINTER (0), function);
  g_test_add_data_func (big, GUINT_TO_POINTER (PC_BUILD_BIG_ENDIAN), function);
}

const char *
pc_test_find_problem (PcSession *session, const char *kind)
{
  GPtrArray *problems = pc_session_get_dataset (session)->problems;

  for (guint i = 0; i < problems->len; i++)
    {
      const PcProblem *problem = problems->pdata[i];

      if (g_str_equal (problem->kind, kind))
        return problem->message;
    }
  return NULL;
}

static const char *
need_variable (const char *name)
{
  const char *value = g_getenv (name);

  if (value != NULL && *value != '\0')
    return value;
  g_test_skip_printf ("%s is not set", name);
  return NULL;
}

char *
pc_test_corpus_file (const char *name)
{
  const char *corpus = need_variable ("PERFCHART_CORPUS");

  return corpus != NULL ? g_build_filename (corpus, name, NULL) : NULL;
}

const char *
pc_test_simulator (void)
{
  return need_variable ("PERFCHART_SIMULATOR");
}

static gboolean
can_record (void)
{
  g_autofree char *perf = g_find_program_in_path ("perf");
  g_autofree char *path = pc_test_path ("probe.data");
  g_auto (PcTestRun) run = { .status = -1 };

  if (perf != NULL)
    run = pc_test_run (perf, "record", "-N", "-B", "--no-bpf-event", "-a", "-e", "cpu-clock", "-o",
                       path, "--", "true", NULL);
  return run.status == 0;
}

gboolean
pc_test_need_perf (void)
{
  static int works = -1;

  if (works < 0)
    works = can_record ();
  if (!works)
    g_test_skip ("perf is missing, or may not record the whole system here");
  return works;
}

PcTestRun
pc_test_runv (const char *const *argv)
{
  g_autoptr (GError) error = NULL;
  PcTestRun run = { 0 };
  int status;

  g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &run.out, &run.err,
                &status, &error);
  g_assert_no_error (error);
  run.status = WIFEXITED (status) ? WEXITSTATUS (status) : -1;
  return run;
}

static PcTestRun
run_list (const char *program, const char *first, va_list more)
{
  g_autoptr (GPtrArray) argv = g_ptr_array_new ();

  g_ptr_array_add (argv, (gpointer) program);
  for (const char *word = first; word != NULL; word = va_arg (more, const char *))
    g_ptr_array_add (argv, (gpointer) word);
  g_ptr_array_add (argv, NULL);
  return pc_test_runv ((const char *const *) argv->pdata);
}

PcTestRun
pc_test_run (const char *program, ...)
{
  const char *first;
  PcTestRun run;
  va_list more;

  va_start (more, program);
  first = va_arg (more, const char *);
  run = run_list (program, first, more);
  va_end (more);
  return run;
}

PcTestRun
pc_test_run_cli (const char *command, ...)
{
  PcTestRun run;
  va_list more;

  va_start (more, command);
  run = run_list (PC_TEST_CLI, command, more);
  va_end (more);
  return run;
}

void
pc_test_run_clear (PcTestRun *self)
{
  g_clear_pointer (&self->out, g_free);
  g_clear_pointer (&self->err, g_free);
}
