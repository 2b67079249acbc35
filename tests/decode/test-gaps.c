/* What was lost, throttled or damaged is a gap and a problem, and the rest stays. */

#include "config.h"

#include "format/pc-preamble.h"
#include "support/pc-test.h"

#define MS G_GINT64_CONSTANT (1000000)
#define START_NS (100000 * MS)
#define SAMPLE_SIZE 56

static PcBuilder *
new_builder (PcBuildFlags flags)
{
  PcBuilder *builder = pc_builder_new (flags, 2);

  pc_builder_add_event (builder, "cycles",
                        &(PcAttr){ .sample_period = 1, .sample_type = PC_BUILD_USUAL_FIELDS });
  return builder;
}

static PcOrigin
at (gint64 time_ms, gint32 cpu)
{
  return (PcOrigin){ 0, START_NS + time_ms * MS, cpu, 10, 10 };
}

/* One a millisecond, each of 10 cycles. */
static void
add_samples (PcBuilder *builder, gint32 cpu, gint64 first_ms, gint64 end_ms)
{
  for (gint64 time_ms = first_ms; time_ms < end_ms; time_ms++)
    pc_builder_sample (builder, at (time_ms, cpu), &(PcSampleFields){ 10 });
}

static void
add_words (PcBuilder *builder, guint32 type, PcOrigin origin, const guint64 *words, guint n_words)
{
  pc_builder_begin (builder, type, 0);
  for (guint i = 0; i < n_words; i++)
    pc_builder_u64 (builder, words[i]);
  pc_builder_end (builder, &origin);
}

static void
assert_only_gap (PcSession *session, guint lane, gint64 after_ms, gint64 until_ms,
                 PcGapCauses cause)
{
  PcSeries *series = pc_track_get_series (pc_session_find_track (session, "event/cycles"), lane);
  const PcGaps *gaps = pc_series_get_gaps (series);
  PcGapCauses causes;
  PcRange gap;

  g_assert_cmpuint (pc_gaps_get_length (gaps), ==, 1);
  gap = pc_gaps_get (gaps, 0, &causes);
  g_assert_cmpint ((gap.start_ns - START_NS) / MS, ==, after_ms);
  g_assert_cmpint ((gap.end_ns - START_NS) / MS, ==, until_ms);
  g_assert_cmpuint (causes, ==, cause);
}

static void
test_lost (gconstpointer order)
{
  g_autoptr (PcBuilder) builder = new_builder (GPOINTER_TO_UINT (order));
  const guint64 lost[] = { pc_builder_get_id (builder, 0, 1), 40 };
  g_autoptr (PcSession) session = NULL;

  add_samples (builder, 1, 0, 21);
  add_samples (builder, 0, 0, 100);
  add_words (builder, PC_RECORD_LOST, at (60, 1), lost, 2);
  add_samples (builder, 1, 60, 100);
  add_words (builder, PC_RECORD_LOST_SAMPLES, (PcOrigin){ 0 }, &lost[1], 1);
  session = pc_test_load_built (builder);

  assert_only_gap (session, 1, 20, 60, PC_GAP_LOST);
  g_assert_cmpfloat_with_epsilon (pc_test_summarize (session, "event/cycles").gap_share, 20.0 / 99,
                                  1e-6);
  g_assert_true (g_str_has_prefix (pc_test_find_problem (session, "lost"), "40 records"));
}

static void
test_throttled (gconstpointer order)
{
  g_autoptr (PcBuilder) builder = new_builder (GPOINTER_TO_UINT (order));
  g_autoptr (PcSession) session = NULL;

  for (gint32 cpu = 0; cpu < 2; cpu++)
    {
      guint64 id = pc_builder_get_id (builder, 0, cpu);

      add_samples (builder, cpu, 0, 11);
      add_words (builder, PC_RECORD_THROTTLE, at (10, cpu),
                 (guint64[]){ at (10, 0).time_ns, id, id }, 3);
      if (cpu == 0)
        add_words (builder, PC_RECORD_UNTHROTTLE, at (14, 0),
                   (guint64[]){ at (14, 0).time_ns, id, id }, 3);
      add_samples (builder, cpu, 30, 40);
    }
  session = pc_test_load_built (builder);

  assert_only_gap (session, 0, 10, 14, PC_GAP_THROTTLED);
  assert_only_gap (session, 1, 10, 30, PC_GAP_THROTTLED);
  g_assert_nonnull (pc_test_find_problem (session, "throttled"));
}

/* Overwrites bytes of the 100 samples, from `offset` into the fiftieth. */
static PcSession *
load_damaged (PcBuildFlags flags, gsize offset, const void *bytes, gsize size)
{
  g_autoptr (PcBuilder) builder = new_builder (flags | PC_BUILD_PIPE);
  g_autofree guint8 *file = NULL;
  g_autofree char *path = NULL;
  gsize file_size;

  add_samples (builder, 0, 0, 100);
  file = g_bytes_unref_to_data (pc_builder_finish (builder), &file_size);
  memcpy (file + file_size - 50 * SAMPLE_SIZE + offset, bytes, size);
  path = pc_test_write_bytes (file, file_size, "damaged.data");
  return pc_test_load (path);
}

static void
test_damaged_run (gconstpointer order)
{
  static const guint8 zeros[10 * SAMPLE_SIZE - 3] = { 0 };
  g_autoptr (PcSession) session = load_damaged (GPOINTER_TO_UINT (order), 0, zeros, sizeof zeros);

  g_assert_cmpuint (pc_test_summarize (session, "event/cycles").sum, ==, 900);
  assert_only_gap (session, 0, 49, 60, PC_GAP_DAMAGED);
  g_assert_true (g_str_has_prefix (pc_test_find_problem (session, "damaged"), "560 damaged bytes"));
}

/* Each of these costs one sample, and none may pass in silence. */
static void
test_damaged_header (void)
{
  static const struct
  {
    gsize offset;
    guint8 byte;
  } changes[] = {
    { 0, 0x39 }, { 3, 0x40 }, { 6, 0 }, { 6, 24 }, { 6, 3 * SAMPLE_SIZE }, { 7, 0xff },
  };

  for (guint i = 0; i < G_N_ELEMENTS (changes); i++)
    {
      g_autoptr (PcSession) session = load_damaged (0, changes[i].offset, &changes[i].byte, 1);

      g_assert_cmpuint (pc_test_summarize (session, "event/cycles").sum, ==, 990);
      g_assert_true (g_str_has_prefix (pc_test_find_problem (session, "damaged"), "56 damaged"));
    }
}

/* Without an id, the samples of two events cannot be told apart. */
static void
test_no_readable_sample (void)
{
  const PcAttr attr = { .sample_period = 1, .sample_type = PC_SAMPLE_TIME | PC_SAMPLE_PERIOD };
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);
  g_autoptr (PcSession) session = NULL;

  pc_builder_add_event (builder, "cycles", &attr);
  pc_builder_add_event (builder, "instructions", &attr);
  add_samples (builder, 0, 0, 10);
  session = pc_test_load_built (builder);

  g_assert_nonnull (pc_test_find_problem (session, "damaged"));
  g_assert_false (pc_test_summarize (session, "event/cycles").known);
}

static void
test_absurd_time (void)
{
  static const guint64 times_ns[] = { 0, 5, 900000 * MS, G_GUINT64_CONSTANT (1) << 55,
                                      G_MAXUINT64 };
  const gsize time_offset = 32;

  for (guint i = 0; i < G_N_ELEMENTS (times_ns); i++)
    {
      guint64 time_ns = GUINT64_TO_LE (times_ns[i]);
      g_autoptr (PcSession) session = load_damaged (0, time_offset, &time_ns, sizeof time_ns);

      g_assert_cmpint (pc_session_get_range (session).start_ns, ==, START_NS);
      g_assert_cmpint (pc_session_get_range (session).end_ns, ==, START_NS + 99 * MS + 1);
      g_assert_cmpuint (pc_test_event_total (session, 0).total, ==, 1000);
      g_assert_nonnull (pc_test_find_problem (session, "timestamp"));
    }
}

/* Plain "perf record" stores no CPU, and a short run has a single round. */
static void
test_absurd_time_without_cpu (void)
{
  static const gint64 times_ms[] = { -START_NS / MS, -50000, 100000 };

  for (guint i = 0; i < G_N_ELEMENTS (times_ms); i++)
    {
      g_autoptr (PcBuilder) builder = pc_builder_new (0, 2);
      g_autoptr (PcSession) session = NULL;

      pc_builder_add_event (
          builder, "cycles",
          &(PcAttr){ .sample_period = 1, .sample_type = PC_BUILD_USUAL_FIELDS & ~PC_SAMPLE_CPU });
      if (i > 0)
        {
          pc_builder_begin (builder, PC_RECORD_FEATURE, 0);
          pc_builder_u64 (builder, PC_FEATURE_SAMPLE_TIME);
          pc_builder_u64 (builder, START_NS);
          pc_builder_u64 (builder, START_NS + 99 * MS);
          pc_builder_end (builder, NULL);
        }
      pc_builder_comm (builder, at (-20000, 0), "early");
      add_samples (builder, 0, 0, 50);
      add_samples (builder, 0, times_ms[i], times_ms[i] + 1);
      add_samples (builder, 0, 51, 100);
      session = pc_test_load_built (builder);

      g_assert_cmpint (pc_session_get_range (session).start_ns, ==, START_NS);
      g_assert_cmpint (pc_session_get_range (session).end_ns, ==, START_NS + 99 * MS + 1);
      g_assert_true (g_str_has_prefix (pc_test_find_problem (session, "timestamp"), "1 record "));
    }
}

static void
test_rare_late_sample (void)
{
  const gint64 hour_ms = 3600000;
  g_autoptr (PcBuilder) builder = new_builder (0);
  g_autoptr (PcSession) session = NULL;

  add_samples (builder, 0, 0, 100);
  add_samples (builder, 0, hour_ms, hour_ms + 1);
  add_samples (builder, 1, 0, 100);
  session = pc_test_load_built (builder);

  g_assert_cmpuint (pc_test_summarize (session, "event/cycles").sum, ==, 2010);
  g_assert_cmpuint (pc_session_get_dataset (session)->problems->len, ==, 0);
}

static void
test_cut_inside_round (void)
{
  g_autoptr (PcBuilder) builder = new_builder (PC_BUILD_UNFINISHED);
  g_autoptr (PcSession) session = NULL;

  add_samples (builder, 0, 0, 50);
  add_samples (builder, 1, 0, 50);
  pc_builder_begin (builder, PC_RECORD_FINISHED_ROUND, 0);
  pc_builder_end (builder, NULL);
  add_samples (builder, 0, 50, 101);
  session = pc_test_load_built (builder);

  assert_only_gap (session, 1, 49, 100, PC_GAP_LOST);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  pc_test_add_both_orders ("/gaps/lost", test_lost);
  pc_test_add_both_orders ("/gaps/throttled", test_throttled);
  pc_test_add_both_orders ("/gaps/damaged-run", test_damaged_run);
  g_test_add_func ("/gaps/damaged-header", test_damaged_header);
  g_test_add_func ("/gaps/no-readable-sample", test_no_readable_sample);
  g_test_add_func ("/gaps/absurd-time", test_absurd_time);
  g_test_add_func ("/gaps/absurd-time-without-cpu", test_absurd_time_without_cpu);
  g_test_add_func ("/gaps/rare-late-sample", test_rare_late_sample);
  g_test_add_func ("/gaps/cut-inside-round", test_cut_inside_round);
  return g_test_run ();
}
