/* Whole recordings, built here, as sessions. */

#include "config.h"

#include "s390/pc-s390-builder.h"
#include "support/pc-test.h"

#define T0 G_GINT64_CONSTANT (5000000000)
#define MS G_GINT64_CONSTANT (1000000)

static PcOrigin
at (gint64 time_ms, gint32 cpu)
{
  return (PcOrigin){ 0, T0 + time_ms * MS, cpu, 100, 100 + cpu };
}

static PcBuilder *
new_counter_sets (PcBuildFlags flags)
{
  PcBuilder *builder = pc_z_builder_new (flags, 2, "3931");

  pc_z_add_event (builder, "cpum_cf_diag/CF_DIAG/", PC_Z_PMU_CF_DIAG, 0xbc000);
  return builder;
}

static void
write_cycles (PcBuilder *builder, PcOrigin origin, guint64 cycles)
{
  PcZSample sample = pc_z_sample_z16 (10 * MS);

  sample.values[0] = cycles;
  pc_z_write_counter_sets (builder, origin, &sample);
}

static guint64
total (PcSession *session, const char *id)
{
  PcSummary summary = pc_test_summarize (session, id);

  g_assert_true (summary.known);
  return summary.sum;
}

static PcSummary
between (PcSession *session, const char *id, gint64 from_ms, gint64 to_ms)
{
  PcSummary summary;

  pc_track_summarize (pc_session_find_track (session, id), PC_ALL_LANES,
                      (PcRange){ T0 + from_ms * MS, T0 + to_ms * MS }, &summary);
  return summary;
}

static void
assert_first_screen (PcSession *session, const char *expected)
{
  g_autoptr (GPtrArray) tracks = pc_session_pick_first_screen (session);
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < tracks->len; i++)
    g_string_append_printf (ids, "%s%s", i > 0 ? " " : "", pc_track_get_id (tracks->pdata[i]));
  g_assert_cmpstr (ids->str, ==, expected);
}

static void
test_real_basic_set (void)
{
  static const char *const ids[] = { "s390/cpu_cycles",     "s390/instructions",
                                     "s390/l1i_dir_writes", "s390/l1i_penalty_cycles",
                                     "s390/l1d_dir_writes", "s390/l1d_penalty_cycles" };
  PcZSample sample = { 0x3906,
                       3,
                       5,
                       { 6, 2, 16, 128 },
                       0,
                       MS,
                       { 0x85ec36, 0x796c94, 0x5ada, 0x92460, 0x6073, 0x1a9a73 } };
  g_autoptr (PcBuilder) builder = new_counter_sets (0);
  g_autoptr (PcSession) session = NULL;

  pc_z_write_counter_sets (builder, at (1, 0), &sample);
  session = pc_test_load_built (builder);
  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    g_assert_cmphex (total (session, ids[i]), ==, sample.values[i]);
  g_assert_cmpfloat_with_epsilon (pc_test_summarize (session, "metric/cpi").value, 1.103, 0.0005);
  g_assert_false (
      g_array_index (pc_session_get_dataset (session)->event_totals, PcEventTotal, 0).has_total);

  /* The trailer says z14, whatever the header says, and has no MT set. */
  g_assert_nonnull (pc_session_find_track (session, "s390/l1d_l2d_sourced_writes"));
  g_assert_null (pc_session_find_track (session, "s390/dcw_req"));
  g_assert_null (pc_session_find_track (session, "s390/mt_diag_cycles_one_thr_active"));
  g_assert_true (pc_track_is_blank (pc_session_find_track (session, "s390/counter_255")));
  assert_first_screen (session, "metric/cpi metric/l1mp metric/prbstate s390/miss_sources");
}

static void
test_real_pai_sample (void)
{
  static const guint8 record[] = {
    0x00, 0x00, 0x00, 0x09, 0x00, 0x01, 0x00, 0x48, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00,
    0x00, 0x00, 0x04, 0xa3, 0x69, 0x00, 0x04, 0xa3, 0x69, 0x00, 0x01, 0xd4, 0x2d, 0x76, 0xde,
    0xa0, 0xbb, 0x00, 0x00, 0x00, 0x00, 0x00, 0x01, 0x5c, 0x53, 0x00, 0x00, 0x00, 0x06, 0x00,
    0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00, 0x01, 0x00, 0x00, 0x00, 0x0c,
    0x00, 0x07, 0x00, 0x00, 0x00, 0x00, 0x00, 0x53, 0x96, 0xaf, 0x00, 0x00,
  };
  guint64 fields = PC_SAMPLE_IP | PC_SAMPLE_TID | PC_SAMPLE_TIME | PC_SAMPLE_ID | PC_SAMPLE_CPU
                   | PC_SAMPLE_PERIOD;

  /* The kernel adds the raw data also where the attr does not ask for it. */
  for (guint has_raw = 0; has_raw < 2; has_raw++)
    {
      PcAttr attr = { PC_Z_PMU_PAI_CRYPTO, .config = 0x1000, .sample_period = 1,
                      .sample_type = fields | (has_raw ? PC_SAMPLE_RAW : 0) };
      g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 8, "3931");
      g_autoptr (PcSession) session = NULL;
      PcSeries *series;
      PcPoint point;

      pc_builder_add_event (builder, "pai_crypto/CRYPTO_ALL/", &attr);
      pc_builder_begin (builder, record[3], record[5]);
      pc_builder_bytes (builder, record + 8, sizeof record - 8);
      pc_builder_end (builder, NULL);
      session = pc_test_load_built (builder);

      series = pc_track_get_series (pc_session_find_track (session, "pai/km_aes_128"), 0);
      point = pc_series_get_point (series, 0);
      g_assert_cmpuint (pc_series_get_length (series), ==, 1);
      g_assert_cmpint (pc_series_get_cpu (series), ==, 6);
      g_assert_cmphex (point.value, ==, 0x5396af);
      g_assert_cmpint (point.time_ns, ==, G_GINT64_CONSTANT (514766709629115));
      g_assert_cmpint (
          g_array_index (pc_session_get_dataset (session)->tasks, PcTask, point.task).tid, ==,
          303977);
    }
}

static void
test_spread_and_order (gconstpointer flags)
{
  g_autoptr (PcBuilder) builder = new_counter_sets (GPOINTER_TO_UINT (flags));
  g_autoptr (PcSession) session = NULL;

  write_cycles (builder, at (40, 0), 7000);
  write_cycles (builder, at (10, 0), 0);
  write_cycles (builder, at (20, 0), 1000);
  write_cycles (builder, at (20, 1), 50);
  session = pc_test_load_built (builder);

  g_assert_cmpuint (total (session, "s390/cpu_cycles"), ==, 8050);
  g_assert_cmpuint (between (session, "s390/cpu_cycles", 10, 12).sum, ==, 210);
  g_assert_cmpuint (between (session, "s390/cpu_cycles", 20, 35).sum, ==, 3500);
  g_assert_cmpint (pc_session_get_range (session).start_ns, ==, T0);
}

/* Counters that first move early, late and in the very last sample. */
static void
test_many_samples (void)
{
  g_autoptr (PcBuilder) builder = new_counter_sets (0);
  g_autoptr (PcSession) session = NULL;
  static const char *const ids[] = { "s390/cpu_cycles", "s390/instructions",
                                     "s390/l1i_dir_writes" };
  static const guint firsts[] = { 3, 601, 1002 };

  for (guint i = 0; i <= 1002; i++)
    {
      PcZSample sample = { 0x3931, 3, 7, { 6 }, .duration_ns = MS };

      for (guint counter = 0; counter < 3; counter++)
        sample.values[counter] = i >= firsts[counter] ? i : 0;
      pc_z_write_counter_sets (builder, at (i, 0), &sample);
    }
  session = pc_test_load_built (builder);

  for (guint counter = 0; counter < 3; counter++)
    for (guint i = 0; i <= 1002; i++)
      g_assert_cmpuint (between (session, ids[counter], (gint64) i - 1, i).sum, ==,
                        i >= firsts[counter] ? i : 0);
}

/* One sample for the whole run, as `perf record -a -c N` may give. */
static void
test_long_interval (void)
{
  g_autoptr (PcBuilder) builder = new_counter_sets (0);
  g_autoptr (PcSession) session = NULL;
  PcZSample sample = pc_z_sample_z16 (3600000 * MS);

  sample.values[0] = 3600;
  pc_z_write_counter_sets (builder, at (3600000, 0), &sample);
  session = pc_test_load_built (builder);
  g_assert_cmpuint (between (session, "s390/cpu_cycles", 0, 60000).sum, ==, 60);
}

static void
test_damaged_start (void)
{
  g_autoptr (PcBuilder) builder = new_counter_sets (0);
  g_autoptr (PcSession) session = NULL;
  PcZSample sample = pc_z_sample_z16 (4000 * MS);

  sample.values[0] = 5;
  write_cycles (builder, at (10, 0), 100);
  pc_z_write_counter_sets (builder, at (20, 0), &sample);
  write_cycles (builder, at (30, 0), 100);
  session = pc_test_load_built (builder);
  g_assert_cmpint (pc_session_get_range (session).start_ns, ==, T0);
  g_assert_cmpuint (total (session, "s390/cpu_cycles"), ==, 205);
}

static void
test_loss_flags (void)
{
  static const guint8 flags[] = { 0, 0x08, 0x10, 0x20 };
  g_autoptr (PcBuilder) builder = new_counter_sets (0);
  g_autoptr (PcSession) session = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    {
      PcZSample sample = pc_z_sample_z16 (10 * MS);

      sample.loss_flags = flags[i];
      sample.values[0] = 100;
      pc_z_write_counter_sets (builder, at (10 + 10 * i, 0), &sample);
    }
  session = pc_test_load_built (builder);

  for (guint i = 0; i < G_N_ELEMENTS (flags); i++)
    {
      PcSummary summary = between (session, "s390/cpu_cycles", 10 * i, 10 + 10 * i);

      g_assert_cmpuint (summary.sum, ==, 100);
      g_assert_cmpuint (summary.gap_causes, ==, i % 2 == 1 ? PC_GAP_DOUBTFUL : 0);
    }
  g_assert_nonnull (strstr (pc_test_find_problem (session, "lost"), "in 2 samples"));
}

static void
test_invalid_sample (void)
{
  for (guint bad = 0; bad < 3; bad++)
    {
      g_autoptr (PcBuilder) builder = new_counter_sets (0);
      g_autoptr (PcSession) session = NULL;

      for (guint i = 0; i < 3; i++)
        {
          PcZSample sample = pc_z_sample_z16 (10 * MS);
          g_autoptr (GByteArray) bytes = NULL;

          sample.values[0] = 1 << i;
          bytes = pc_z_encode_counter_sets (&sample, at (10 + 10 * i, 0).time_ns);
          if (i == bad)
            bytes->data[0x50] = 0;
          pc_z_write_raw (builder, at (10 + 10 * i, 0), bytes);
        }
      session = pc_test_load_built (builder);

      g_assert_cmpuint (total (session, "s390/cpu_cycles"), ==, 7 - (1 << bad));
      g_assert_true (g_regex_match_simple ("at offset \\d+ .* at byte 80\\.",
                                           pc_test_find_problem (session, "damaged"), 0, 0));
      if (bad == 1)
        g_assert_false (between (session, "s390/cpu_cycles", 12, 18).known);
    }
}

/* A guest moves from a z15 to a z16, where counter 265 is another, and loses the crypto set. */
static void
test_changing_layout (void)
{
  g_autoptr (PcBuilder) builder = new_counter_sets (0);
  g_autoptr (PcSession) session = NULL;
  PcZSample sample = pc_z_sample_z16 (10 * MS);

  sample.machine_type = 0x8561;
  sample.values[0] = 1;
  sample.values[76] = 5;
  sample.values[265] = 30;
  sample.values[266] = 400;
  pc_z_write_counter_sets (builder, at (10, 0), &sample);
  sample.machine_type = 0x3931;
  sample.sizes[2] = 0;
  sample.values[265] = 6000;
  pc_z_write_counter_sets (builder, at (20, 0), &sample);
  session = pc_test_load_built (builder);

  g_assert_cmpuint (total (session, "s390/cpu_cycles"), ==, 2);
  g_assert_cmpuint (total (session, "s390/dflt_ccfinish"), ==, 430);
  g_assert_cmpuint (between (session, "s390/dflt_cc", 10, 20).sum, ==, 6000);
  g_assert_cmpuint (total (session, "s390/aes_functions"), ==, 5);
  g_assert_false (between (session, "s390/aes_functions", 10, 20).known);
  g_assert_null (pc_session_find_track (session, "metric/l2p"));
}

static void
test_too_many_layouts (void)
{
  g_autoptr (PcBuilder) builder = new_counter_sets (0);
  g_autoptr (PcSession) session = NULL;

  for (guint i = 1; i <= 17; i++)
    pc_z_write_counter_sets (builder, at (i, 0),
                             &(PcZSample){ 0x3931, 3, 7, { i }, .values = { 1 } });
  session = pc_test_load_built (builder);
  g_assert_cmpuint (total (session, "s390/cpu_cycles"), ==, 16);
  g_assert_nonnull (pc_test_find_problem (session, "limit"));
}

static void
test_machine_type (void)
{
  for (guint is_unknown = 0; is_unknown < 2; is_unknown++)
    {
      g_autoptr (PcBuilder) builder = new_counter_sets (0);
      g_autoptr (PcSession) session = NULL;
      PcZSample sample = pc_z_sample_z16 (MS);

      sample.machine_type = is_unknown ? 0x3933 : 0;
      sample.values[145] = 9;
      pc_z_write_counter_sets (builder, at (1, 0), &sample);
      session = pc_test_load_built (builder);

      g_assert_cmpuint (total (session, is_unknown ? "s390/counter_145" : "s390/dcw_req"), ==, 9);
      g_assert_nonnull (pc_session_find_track (session, "metric/cpi"));
      g_assert_cmpint (pc_session_find_track (session, "s390/miss_sources") == NULL, ==,
                       is_unknown);
    }
}

static void
test_recognition (void)
{
  static const struct
  {
    const char *arch;
    guint32 type;
    gboolean is_valid;
    gboolean is_decoded;
  } cases[] = {
    { "s390x", PC_TYPE_RAW, TRUE, TRUE },
    { "s390x", 77, TRUE, TRUE },
    { NULL, PC_TYPE_RAW, TRUE, TRUE },
    { NULL, PC_TYPE_RAW, FALSE, FALSE },
    { "s390x", 77, FALSE, FALSE },
    { "ppc64", PC_TYPE_RAW, TRUE, FALSE },
    { "s390x", PC_TYPE_TRACEPOINT, TRUE, FALSE },
    { "s390x", PC_Z_PMU_CF, TRUE, FALSE },
  };

  for (guint i = 0; i < 2 * G_N_ELEMENTS (cases); i++)
    {
      gboolean is_pai = i % 2;
      g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 1, "3931");
      g_autoptr (PcSession) session = NULL;

      pc_builder_set_machine (builder, "simulated", cases[i / 2].arch, NULL, NULL);
      pc_z_add_event (builder, "it", cases[i / 2].type, is_pai ? 0x1000 : 0xbc000);
      if (!cases[i / 2].is_valid)
        pc_builder_sample (builder, at (10, 0), &(PcSampleFields){ 1, .raw = "other data..", 12 });
      else if (is_pai)
        pc_z_write_pai_list (builder, at (10, 0), (guint64[]){ 0, 1 }, 2);
      else
        write_cycles (builder, at (10, 0), 1);
      session = pc_test_load_built (builder);

      g_assert_cmpint (pc_session_find_track (session, "event/it") == NULL, ==,
                       cases[i / 2].is_decoded);
      if (cases[i / 2].is_decoded)
        g_assert_cmpuint (total (session, is_pai ? "pai/km_dea" : "s390/cpu_cycles"), ==, 1);
      if (!cases[i / 2].is_valid)
        g_assert_nonnull (pc_test_find_problem (session, "unsupported"));
    }
}

static void
test_without_raw (void)
{
  PcAttr attr = { PC_TYPE_RAW, .config = 0xbc000, .sample_type = PC_BUILD_USUAL_FIELDS };
  g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 1, "3931");
  g_autoptr (PcSession) session = NULL;

  pc_builder_add_event (builder, "rbc000", &attr);
  pc_builder_sample (builder, at (1, 0), &(PcSampleFields){ .period = 4 });
  session = pc_test_load_built (builder);
  g_assert_cmpuint (total (session, "event/rbc000"), ==, 4);
  g_assert_nonnull (strstr (pc_test_find_problem (session, "unsupported"), "-R"));
}

/* Without times in the samples, counter sets still have their trailers' and PAI lists have none. */
static void
test_without_time (void)
{
  PcAttr attr = { PC_TYPE_RAW, .sample_period = 1,
                  .sample_type = PC_SAMPLE_IDENTIFIER | PC_SAMPLE_TID | PC_SAMPLE_RAW };

  for (guint is_pai = 0; is_pai < 2; is_pai++)
    {
      g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 1, "3931");
      g_autoptr (PcSession) session = NULL;
      const char *id = is_pai ? "pai/km_dea" : "s390/cpu_cycles";

      attr.config = is_pai ? 0x1000 : 0xbc000;
      pc_builder_add_event (builder, "it", &attr);
      for (guint i = 1; i <= 2; i++)
        if (is_pai)
          pc_z_write_pai_list (builder, at (10 * i, 0), (guint64[]){ 0, 10 * i }, 2);
        else
          write_cycles (builder, at (10 * i, 0), 10 * i);
      session = pc_test_load_built (builder);

      g_assert_cmpuint (total (session, id), ==, 30);
      g_assert_cmpint (pc_track_get_info (pc_session_find_track (session, id))->untimed, ==,
                       is_pai);
      if (!is_pai)
        g_assert_cmpuint (between (session, id, 10, 20).sum, ==, 20);
    }
}

static void
test_pai_tracks (void)
{
  g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 2, "3931");
  g_autoptr (PcSession) session = NULL;
  guint64 values[205] = { [1] = 10, [20] = 200, [22] = 3000 };
  PcOrigin origin = at (1, 0);
  PcTrack *stack;

  origin.event = pc_z_add_event (builder, "pai_ext/NNPA_ALL/", PC_Z_PMU_PAI_EXT, 0x1800);
  pc_z_add_event (builder, "pai_crypto/CRYPTO_ALL/", PC_Z_PMU_PAI_CRYPTO, 0x1000);
  pc_z_write_pai_list (builder, origin, values, 28);
  origin.event++;
  values[204] = 4;
  pc_z_write_pai_list (builder, origin, values, 205);
  session = pc_test_load_built (builder);

  g_assert_cmpuint (total (session, "pai/nnpa_all"), ==, 3210);
  g_assert_cmpuint (total (session, "pai/crypto_all"), ==, 3214);
  g_assert_cmpuint (total (session, "pai/counter_4300"), ==, 4);
  g_assert_cmpuint (total (session, "pai/nnpa_sub"), ==, 0);
  g_assert_null (pc_session_find_track (session, "pai/nnpa_gelu"));
  assert_first_screen (session, "pai/busiest_crypto pai/busiest_nnpa pai/crypto_all pai/nnpa_all");

  /* NNPA_SMALLBATCH is no function. */
  stack = pc_session_find_track (session, "pai/busiest_nnpa");
  g_assert_cmpuint (pc_track_get_n_parts (stack), ==, 2);
  g_assert_cmpstr (pc_track_get_id (pc_track_get_part (stack, 0)), ==, "pai/nnpa_matmul_op");
}

static void
write_stat_round (PcBuilder *builder, const guint64 *values, guint n_events, gint64 time_ns)
{
  for (guint event = 0; event < n_events; event++)
    {
      pc_builder_begin (builder, PC_RECORD_STAT, 0);
      pc_builder_u64 (builder, pc_builder_get_id (builder, event, 0));
      pc_builder_u64 (builder, 0);
      pc_builder_u64 (builder, values[event]);
      pc_builder_u64 (builder, time_ns);
      pc_builder_u64 (builder, time_ns);
      pc_builder_end (builder, NULL);
    }
  pc_builder_begin (builder, PC_RECORD_STAT_ROUND, 0);
  pc_builder_u64 (builder, 0);
  pc_builder_u64 (builder, time_ns);
  pc_builder_end (builder, NULL);
}

static void
test_single_counters (void)
{
  static const PcAttr attrs[] = {
    { PC_Z_PMU_CF, .config = 0 },           { PC_Z_PMU_CF, .config = 1 },
    { PC_TYPE_RAW, .config = 265 },         { PC_Z_PMU_PAI_CRYPTO, .config = 0x1007 },
    { PC_Z_PMU_PAI_EXT, .config = 0x1800 }, { PC_TYPE_SOFTWARE, .config = 2 },
  };
  g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 1, "8561");
  g_autoptr (PcSession) session = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (attrs); i++)
    pc_builder_add_event (builder, "it", &attrs[i]);
  write_stat_round (builder, (guint64[]){ 100, 10, 1, 2, 3, 4 }, 6, 100 * MS);
  write_stat_round (builder, (guint64[]){ 300, 200, 5, 6, 7, 8 }, 6, 200 * MS);
  session = pc_test_load_built (builder);

  g_assert_cmpfloat (pc_test_summarize (session, "metric/cpi").value, ==, 1.5);
  g_assert_cmpuint (total (session, "s390/dflt_ccfinish"), ==, 5);
  g_assert_cmpuint (total (session, "pai/km_aes_128"), ==, 6);
  g_assert_cmpuint (total (session, "pai/nnpa_all"), ==, 7);
  g_assert_cmpuint (total (session, "event/it"), ==, 8);
  g_assert_null (pc_session_find_track (session, "s390/miss_sources"));
}

static void
test_sampling (void)
{
  g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 2, "3931");
  g_autoptr (GByteArray) blocks = g_byte_array_new ();
  g_autoptr (PcSession) session = NULL;
  PcTrack *busy;

  pc_z_add_event (builder, "rbd000", PC_TYPE_RAW, 0xbd000);
  pc_z_announce_sampling (builder);
  pc_builder_comm (builder, at (0, 1), "work");
  pc_z_encode_block (blocks, "uuukkwx", 101, at (10, 1).time_ns, 0);
  pc_z_encode_block (blocks, "uwwwwww", 101, at (20, 1).time_ns, 0);
  pc_z_encode_block (blocks, "k", 101, at (30, 1).time_ns, 17);
  pc_z_encode_block (blocks, "uuu", 101, at (40, 1).time_ns, 0);
  blocks->data[3 * PC_Z_BLOCK_SIZE + 1] = 9;
  pc_builder_auxtrace (builder, at (40, 1), 0, 0, 0, blocks->data, blocks->len);
  session = pc_test_load_built (builder);

  g_assert_cmpuint (total (session, "s390-sampling/busy"), ==, 7);
  g_assert_cmpuint (total (session, "s390-sampling/wait"), ==, 7);
  g_assert_cmpuint (total (session, "s390-sampling/problem_state"), ==, 4);
  g_assert_cmpuint (between (session, "s390-sampling/wait", 11, 21).sum, ==, 6);
  g_assert_cmpuint (between (session, "s390-sampling/busy", 10, 20).gap_causes, ==, 0);
  g_assert_cmpuint (between (session, "s390-sampling/busy", 21, 29).gap_causes, ==, PC_GAP_LOST);
  g_assert_nonnull (strstr (pc_test_find_problem (session, "lost"), "17 samples"));
  g_assert_nonnull (pc_test_find_problem (session, "damaged"));

  busy = pc_session_find_track (session, "s390-sampling/busy");
  g_assert_cmpint (pc_track_get_lane_cpu (busy, 0), ==, 1);
  g_assert_cmpstr (g_array_index (pc_session_get_dataset (session)->tasks, PcTask,
                                  pc_series_get_point (pc_track_get_series (busy, 0), 0).task)
                       .name,
                   ==, "work");
  assert_first_screen (session, "s390-sampling/activity s390-sampling/problem_state");
}

static void
write_handover (PcBuilder *builder, PcOrigin origin, guint64 flags)
{
  pc_builder_begin (builder, PC_RECORD_AUX, 0);
  pc_builder_u64 (builder, 0);
  pc_builder_u64 (builder, PC_Z_BLOCK_SIZE);
  pc_builder_u64 (builder, flags);
  pc_builder_end (builder, &origin);
}

/* The second block has no clock base, and the third a clock that is an hour ahead. */
static void
test_sampling_times (void)
{
  g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 1, "3931");
  g_autoptr (GByteArray) blocks = g_byte_array_new ();
  g_autoptr (PcSession) session = NULL;

  pc_z_add_event (builder, "rbd000", PC_TYPE_RAW, 0xbd000);
  pc_z_announce_sampling (builder);
  pc_z_encode_block (blocks, "u", 100, at (10, 0).time_ns, 0);
  pc_z_encode_block (blocks, "uu", 100, at (20, 0).time_ns, 0);
  pc_z_encode_block (blocks, "uuuu", 100, at (3600000, 0).time_ns, 0);
  blocks->data[2 * PC_Z_BLOCK_SIZE - 16] = 0;
  write_handover (builder, at (40, 0), 0);
  pc_builder_auxtrace (builder, at (40, 0), 0, 0, 0, blocks->data, blocks->len);
  session = pc_test_load_built (builder);

  g_assert_cmpuint (total (session, "s390-sampling/busy"), ==, 3);
  g_assert_cmpuint (between (session, "s390-sampling/busy", 40, 41).sum, ==, 2);
  g_assert_nonnull (pc_test_find_problem (session, "timestamp"));
}

static void
test_sampling_overrun (void)
{
  g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 1, "3931");
  g_autoptr (PcSession) session = NULL;

  pc_z_add_event (builder, "rbd000", PC_TYPE_RAW, 0xbd000);
  pc_z_announce_sampling (builder);
  for (int time_ms = 10; time_ms <= 50; time_ms += 20)
    {
      g_autoptr (GByteArray) block = g_byte_array_new ();

      pc_z_encode_block (block, "u", 100, at (time_ms, 0).time_ns, 0);
      write_handover (builder, at (time_ms, 0), time_ms == 30 ? PC_AUX_TRUNCATED : 0);
      pc_builder_auxtrace (builder, at (time_ms, 0), 0, 0, 0, block->data, block->len);
    }
  session = pc_test_load_built (builder);

  g_assert_cmpuint (between (session, "s390-sampling/busy", 11, 29).gap_causes, ==, 0);
  g_assert_cmpuint (between (session, "s390-sampling/busy", 31, 49).gap_causes, ==, PC_GAP_LOST);
  g_assert_nonnull (pc_test_find_problem (session, "lost"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/s390/decode/real-basic-set", test_real_basic_set);
  g_test_add_func ("/s390/decode/real-pai-sample", test_real_pai_sample);
  g_test_add_data_func ("/s390/decode/spread/file", NULL, test_spread_and_order);
  g_test_add_data_func ("/s390/decode/spread/pipe", GUINT_TO_POINTER (PC_BUILD_PIPE),
                        test_spread_and_order);
  g_test_add_data_func ("/s390/decode/spread/zstd", GUINT_TO_POINTER (PC_BUILD_ZSTD),
                        test_spread_and_order);
  g_test_add_data_func ("/s390/decode/spread/unfinished", GUINT_TO_POINTER (PC_BUILD_UNFINISHED),
                        test_spread_and_order);
  g_test_add_func ("/s390/decode/many-samples", test_many_samples);
  g_test_add_func ("/s390/decode/long-interval", test_long_interval);
  g_test_add_func ("/s390/decode/damaged-start", test_damaged_start);
  g_test_add_func ("/s390/decode/loss-flags", test_loss_flags);
  g_test_add_func ("/s390/decode/invalid-sample", test_invalid_sample);
  g_test_add_func ("/s390/decode/changing-layout", test_changing_layout);
  g_test_add_func ("/s390/decode/too-many-layouts", test_too_many_layouts);
  g_test_add_func ("/s390/decode/machine-type", test_machine_type);
  g_test_add_func ("/s390/decode/recognition", test_recognition);
  g_test_add_func ("/s390/decode/without-raw", test_without_raw);
  g_test_add_func ("/s390/decode/without-time", test_without_time);
  g_test_add_func ("/s390/decode/pai-tracks", test_pai_tracks);
  g_test_add_func ("/s390/decode/single-counters", test_single_counters);
  g_test_add_func ("/s390/decode/sampling", test_sampling);
  g_test_add_func ("/s390/decode/sampling-times", test_sampling_times);
  g_test_add_func ("/s390/decode/sampling-overrun", test_sampling_overrun);
  return g_test_run ();
}
