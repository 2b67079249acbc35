/* Past a limit comes a refusal that names it, and a claim alone allocates nothing large: shown by
 * running the command line with little memory and time. */

#include "config.h"

#include "support/pc-test.h"

#define CONFINED "ulimit -v 300000 && exec timeout 60 \"$0\" \"$@\""

static const PcAttr cycles = { .sample_period = 1, .sample_type = PC_BUILD_USUAL_FIELDS };

/* `path` takes the place of FILE among the words. */
static void
assert_confined (const char *words, const char *path, int status, const char *message)
{
  g_auto (PcTestRun) probe = pc_test_run ("sh", "-c", CONFINED, PC_TEST_CLI, "--version", NULL);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) list = g_strsplit (words, " ", -1);
  g_auto (PcTestRun) run = { 0 };
  g_auto (GStrv) argv = NULL;

  /* Sanitizers and emulators reserve more address space than that just to start. */
  g_strv_builder_add_many (builder, "sh", "-c", probe.status == 0 ? CONFINED : "exec \"$0\" \"$@\"",
                           PC_TEST_CLI, NULL);
  for (guint i = 0; list[i] != NULL; i++)
    g_strv_builder_add (builder, g_str_equal (list[i], "FILE") ? path : list[i]);
  argv = g_strv_builder_end (builder);
  run = pc_test_runv ((const char *const *) argv);
  g_test_message ("%s: %.200s", probe.status == 0 ? "confined" : "not confined", run.err);
  g_assert_cmpint (run.status, ==, status);
  g_assert_nonnull (strstr (run.err, message));
}

static void
assert_refused (PcBuilder *builder, const char *message)
{
  g_autofree char *path = pc_test_write (builder, "limit.data");

  assert_confined ("info FILE", path, 1, message);
}

static void
test_events_and_cpus (void)
{
  g_autoptr (PcBuilder) events = pc_builder_new (0, 1);
  g_autoptr (PcBuilder) cpus = pc_builder_new (0, PC_MAX_CPUS + 1);

  for (guint i = 0; i <= PC_MAX_EVENTS; i++)
    pc_builder_add_event (events, "cycles", &cycles);
  assert_refused (events, "limit of 4096");
  pc_builder_add_event (cpus, "cycles", &cycles);
  assert_refused (cpus, "limit of 8192");
}

/* A zstd frame of run-length blocks, each of which makes 128 KiB from four bytes. */
static void
test_inflation (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);

  pc_builder_add_event (builder, "cycles", &cycles);
  pc_builder_begin (builder, PC_RECORD_COMPRESSED, 0);
  pc_builder_bytes (builder, "\x28\xb5\x2f\xfd\x00\x38", 6);
  for (guint i = 0; i < 16000; i++)
    pc_builder_bytes (builder, "\x02\x00\x10\x00", 4);
  pc_builder_end (builder, NULL);
  assert_refused (builder, "64 MiB");
}

static void
test_requests (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);
  g_autofree char *opening = g_strnfill (1000, '(');
  g_autofree char *closing = g_strnfill (1000, ')');
  g_autofree char *nested = g_strdup_printf ("stats FILE --metric x=%s1%s", opening, closing);
  g_autofree char *path = NULL;

  pc_builder_add_event (builder, "cycles", &cycles);
  for (gint64 second = 1; second <= 2; second++)
    pc_builder_sample (builder, (PcOrigin){ 0, second * PC_NS_PER_SECOND }, &(PcSampleFields){ 1 });
  path = pc_test_write (builder, "short.data");
  assert_confined ("export FILE --interval 1ns", path, 1, "buckets");
  assert_confined (nested, path, 2, "nest");
}

static void
test_huge_counts (void)
{
  static const guint32 types[] = { PC_RECORD_ID_INDEX, PC_RECORD_THREAD_MAP, PC_RECORD_STAT_CONFIG,
                                   PC_RECORD_AUXTRACE };

  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    {
      g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);
      g_autofree char *path = NULL;

      pc_builder_add_event (builder, "cycles", &cycles);
      pc_builder_begin (builder, types[i], 0);
      for (guint word = 0; word < 5; word++)
        pc_builder_u64 (builder, G_MAXINT32);
      pc_builder_end (builder, NULL);
      path = pc_test_write (builder, "claims.data");
      assert_confined ("info FILE", path, 0, "");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/limits/events-and-cpus", test_events_and_cpus);
  g_test_add_func ("/limits/inflation", test_inflation);
  g_test_add_func ("/limits/requests", test_requests);
  g_test_add_func ("/limits/huge-counts", test_huge_counts);
  return g_test_run ();
}
