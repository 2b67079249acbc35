/* What cannot be opened says why. */

#include "config.h"

#include <glib/gstdio.h>
#include <unistd.h>

#include "decode/pc-decode.h"
#include "format/pc-reader.h"
#include "support/pc-test.h"

#define NOBODY 65534

static const PcAttr cycles = { .sample_period = 1, .sample_type = PC_BUILD_USUAL_FIELDS };

static void
assert_refused (const char *path, int code, const char *words)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PcSession) session = pc_test_try_load (path, &error);

  g_assert_null (session);
  g_assert_error (error, PC_ERROR, code);
  g_assert_nonnull (strstr (error->message, words));
}

static void
test_no_recording (void)
{
  g_autofree char *missing = pc_test_path ("missing.data");
  g_autofree char *folder = pc_test_path (".");
  g_autofree char *empty = pc_test_write_bytes ("", 0, "empty.data");
  g_autofree char *text = pc_test_write_bytes ("Samples: 12 of event\n", 21, "report.txt");
  g_autofree char *cut = pc_test_write_bytes ("PERFILE2\x68\0\0\0\0\0\0\0", 16, "cut.data");

  assert_refused (missing, PC_ERROR_MISSING, "missing.data");
  assert_refused (folder, PC_ERROR_NO_RECORDING, "folder");
  assert_refused (empty, PC_ERROR_EMPTY, "empty");
  assert_refused (text, PC_ERROR_NOT_PERF_DATA, "text");
  assert_refused (cut, PC_ERROR_DAMAGED, "cut short");
  assert_refused ("/dev/zero", PC_ERROR_NOT_PERF_DATA, "not a perf.data");
}

static void
test_not_permitted (void)
{
  g_autofree char *folder = pc_test_path (".");
  g_autofree char *path = pc_test_write_bytes ("PERFILE2", 8, "root's.data");
  g_autofree char *remedy = NULL;

  if (getuid () != 0)
    {
      g_test_skip ("only root can make a file that belongs to root");
      return;
    }
  g_assert_no_errno (g_chmod (folder, 0755));
  g_assert_no_errno (g_chmod (path, 0600));
  g_assert_no_errno (setresuid (NOBODY, NOBODY, 0));
  assert_refused (path, PC_ERROR_NOT_PERMITTED, "belongs to root");
  remedy = pc_source_suggest_remedy (path);
  g_assert_no_errno (setresuid (0, 0, 0));
  g_assert_true (g_pattern_match_simple ("sudo chown \"$USER\" '/*/root'\\''s.data'", remedy));
}

static void
test_shrinking_file (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);
  g_autoptr (GPtrArray) problems = pc_problems_new ();
  g_autoptr (PcSource) source = NULL;
  g_autoptr (PcReader) reader = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;
  guint n_records = 0;

  pc_builder_add_event (builder, "cycles", &cycles);
  for (gint64 i = 1; i <= 10000; i++)
    pc_builder_sample (builder, (PcOrigin){ 0, i }, &(PcSampleFields){ 1 });
  path = pc_test_write (builder, "shrinks.data");
  source = pc_source_open (path, NULL, NULL);
  reader = pc_reader_new (source, problems, NULL, NULL);
  g_assert_no_errno (truncate (path, 100000));

  while (pc_reader_next (reader, &error) != NULL)
    n_records++;
  g_assert_no_error (error);
  g_assert_cmpuint (n_records, >, 0);
  g_assert_nonnull (strstr (((PcProblem *) problems->pdata[0])->message, "shorter"));
}

static void
test_cancel (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (PcSource) source = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;

  pc_builder_add_event (builder, "cycles", &cycles);
  path = pc_test_write (builder, "cancelled.data");
  source = pc_source_open (path, NULL, NULL);
  g_cancellable_cancel (cancellable);
  g_assert_null (pc_decode (source, NULL, NULL, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/source/no-recording", test_no_recording);
  g_test_add_func ("/source/not-permitted", test_not_permitted);
  g_test_add_func ("/source/shrinking-file", test_shrinking_file);
  g_test_add_func ("/source/cancel", test_cancel);
  return g_test_run ();
}
