#include "config.h"

#include <math.h>
#include <string.h>

#include "model/pc-counter-names.h"
#include "model/pc-sketch.h"

typedef struct
{
  const char *id;
  guint64 total;
  const char *role;
  const char *levels;
  const char *core_type;
  gboolean counts_samples;
} Counter;

/* The list ends with a NULL id. */
static PcSketch *
sketch_counters (const Counter *counters)
{
  PcSketch *sketch = pc_sketch_new (PC_NS_PER_SECOND);

  for (const Counter *counter = counters; counter->id != NULL; counter++)
    {
      PcTrackInfo *info = pc_sketch_counter (sketch, counter->id, counter->role);

      info->levels = g_strdup (counter->levels);
      info->core_type = g_strdup (counter->core_type);
      info->counts_samples = counter->counts_samples;
      pc_sketch_point (sketch, 0, 0, counter->total, 0);
    }
  return sketch;
}

/* `expected` reads like "ipc=2 cpi=0.5". */
static void
assert_metrics (PcSession *session, const char *expected)
{
  GListModel *tracks = pc_session_get_tracks (session);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < g_list_model_get_n_items (tracks); i++)
    {
      g_autoptr (PcTrack) track = g_list_model_get_item (tracks, i);
      const char *id = pc_track_get_id (track);

      if (pc_track_get_kind (track) == PC_TRACK_METRIC)
        g_string_append_printf (text, "%s=%g ", id + strlen ("metric/"),
                                pc_test_summarize (session, id).value);
    }
  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

static void
assert_built_in (const Counter *counters, const char *expected)
{
  g_autoptr (PcSession) session = pc_sketch_finish (sketch_counters (counters));

  assert_metrics (session, expected);
}

static void
test_generic (void)
{
  assert_built_in ((Counter[]){ { "event/a", 4000, "cycles" },
                                { "event/b", 2000, "instructions" },
                                { "event/c", 50, "cache_references" },
                                { "event/d", 10, "cache_misses" },
                                { "event/e", 400, "branches" },
                                { "event/f", 4, "branch_misses" },
                                { "event/g", 2000000000, "cpu_time" },
                                { NULL } },
                   "ipc=0.5 cache_miss_ratio=20 branch_miss_ratio=1 cache_mpki=5 branch_mpki=2 "
                   "cycles_per_cpu_second=2000");
}

static void
test_pairing (void)
{
  assert_built_in ((Counter[]){ { "event/cycles:u", 10, "cycles", "u" },
                                { "event/instructions:k", 10, "instructions", "k" },
                                { "event/instructions", 10, "instructions" },
                                { "event/cpu-clock:k", 10, "cpu_time", "k" },
                                { NULL } },
                   "");
  assert_built_in ((Counter[]){ { "event/cycles", 10, "cycles", .counts_samples = TRUE },
                                { "event/instructions", 10, "instructions" },
                                { NULL } },
                   "");
  assert_built_in ((Counter[]){ { "event/cycles", 0, "cycles" },
                                { "event/cycles#2", 5, "cycles" },
                                { "event/instructions", 10, "instructions" },
                                { NULL } },
                   "ipc=2");
  assert_built_in (
      (Counter[]){ { "event/cpu_core/cycles/", 10, "cycles", NULL, "cpu_core" },
                   { "event/cpu_atom/cycles/", 20, "cycles", NULL, "cpu_atom" },
                   { "event/cpu_atom/instructions/", 10, "instructions", NULL, "cpu_atom" },
                   { "event/cpu_core/instructions/", 30, "instructions", NULL, "cpu_core" },
                   { "event/task-clock", 10, "cpu_time" },
                   { NULL } },
      "cpu_core/ipc=3 cpu_atom/ipc=0.5");
}

static const Counter two_levels[] = {
  { "event/cycles:u", 10, "cycles", "u" },
  { "event/cycles:k", 20, "cycles", "k" },
  { "event/instructions:k", 5, "instructions", "k" },
  { "event/instructions:u", 30, "instructions", "u" },
  { "event/page-faults:u", 7, NULL, "u" },
  { "event/sched:sched_switch", 8 },
  { "event/cpu/cache-misses/pp", 9, "cache_misses" },
  { "s390/twin", 1 },
  { "pai/twin", 2 },
  { NULL },
};

static void
test_levels (void)
{
  g_autoptr (PcSession) session = pc_sketch_finish (sketch_counters (two_levels));
  PcTrack *second = pc_session_find_track (session, "metric/ipc#2");

  assert_metrics (session, "ipc=3 ipc#2=0.25");
  g_assert_cmpstr (pc_track_get_info (second)->title, ==, "Instructions per cycle (kernel mode)");
  g_assert_true (pc_session_find_ipc (session, pc_session_find_track (session, "event/cycles:k"))
                 == second);
}

static void
test_families (void)
{
  static const Counter counters[] = {
    { "event/instructions", 1 },
    { "s390/cpu_cycles", 30 },
    { "s390/instructions", 10 },
    { NULL },
  };
  PcSketch *sketch = sketch_counters (counters);
  g_autoptr (PcSession) session = NULL;

  g_ptr_array_add (pc_sketch_get_dataset (sketch)->metric_families, "s390");
  session = pc_sketch_finish (sketch);
  assert_metrics (session, "cpi=3 ipc=0.333333");
  assert_built_in (counters, "");
}

static void
test_names (void)
{
  static const struct
  {
    const char *formula;
    double value;
  } rows[] = {
    { "CYCLES:U", 10 },
    { "\"event/cycles:k\"", 20 },
    { "\"Page-Faults\"", 7 },
    { "sched_switch", 8 },
    { "\"cache-misses\"", 9 },
    { "cache_misses", 9 },
    { "\"pai/twin\" / duration", 2 },
  };
  g_autoptr (PcSession) session = pc_sketch_finish (sketch_counters (two_levels));
  GPtrArray *counters = pc_session_get_counters (session);

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PcSession) result =
          pc_session_with_metric (session, "x", rows[i].formula, NULL, &error);

      g_assert_no_error (error);
      g_assert_cmpfloat (pc_test_summarize (result, "metric/x").value, ==, rows[i].value);
    }

  for (guint i = 0; i < counters->len; i++)
    {
      g_autofree char *spelling = pc_counters_spell (counters, counters->pdata[i]);
      g_autoptr (PcSession) result = pc_session_with_metric (session, "x", spelling, NULL, NULL);

      g_assert_cmpfloat (pc_test_summarize (result, "metric/x").value, ==, two_levels[i].total);
    }
}

static void
test_wrong_names (void)
{
  static const struct
  {
    const char *name;
    const char *formula;
    guint error_end;
    const char *words;
  } rows[] = {
    { "x", "1 / cycles", 10, "cycles:u, cycles:k" },
    { "x", "twin", 4, "\"s390/twin\", \"pai/twin\"" },
    { "x", "page-faults", 4, "Did you mean \"page-faults:u\"?" },
    { "x", "bogus", 5, "This recording has: cycles:u" },
    { "", "1", 0, "needs a name" },
    { "a\nb", "1", 0, "control characters" },
  };
  g_autoptr (PcSession) session = pc_sketch_finish (sketch_counters (two_levels));

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      g_autoptr (GError) error = NULL;
      PcTextSpan place;

      g_assert_null (
          pc_session_with_metric (session, rows[i].name, rows[i].formula, &place, &error));
      g_test_message ("%s", error->message);
      g_assert_nonnull (strstr (error->message, rows[i].words));
      g_assert_cmpuint (place.end, ==, rows[i].error_end);
    }
}

static void
add_stack (PcSketch *sketch, const char *id, const char *part_ids)
{
  PcTrackInfo *info = pc_sketch_track (sketch, PC_TRACK_STACK, id);

  info->part_ids = g_strsplit (part_ids, " ", -1);
  info->rank = 40;
}

static void
test_replacing (void)
{
  PcSketch *sketch = sketch_counters (two_levels);
  g_autoptr (PcSession) session = NULL;
  g_autoptr (PcSession) own_ipc = NULL;
  g_autoptr (PcSession) own_both = NULL;
  g_autoptr (GPtrArray) first = NULL;

  add_stack (sketch, "metric/both", "metric/ipc metric/ipc#2");
  add_stack (sketch, "metric/broken", "metric/ipc metric/absent");
  session = pc_sketch_finish (sketch);
  own_ipc = pc_session_with_metric (session, "ipc", "7", NULL, NULL);
  own_both = pc_session_with_metric (own_ipc, "both", "1", NULL, NULL);

  g_assert_cmpuint (g_list_model_get_n_items (pc_session_get_stacks (session)), ==, 1);
  g_assert_cmpfloat (pc_test_summarize (session, "metric/both").value, ==, 3.25);
  g_assert_cmpfloat (pc_test_summarize (own_ipc, "metric/both").value, ==, 7.25);
  assert_metrics (own_both, "ipc=7 ipc#2=0.25 both=1");
  g_assert_cmpuint (g_list_model_get_n_items (pc_session_get_stacks (own_both)), ==, 0);
  g_assert_null (pc_track_get_formula_name (pc_session_find_track (session, "metric/ipc")));

  first = pc_session_pick_first_screen (own_ipc);
  g_assert_cmpuint (first->len, ==, 6);
  g_assert_cmpstr (pc_track_get_formula_name (first->pdata[0]), ==, "ipc");
  g_assert_cmpstr (pc_track_get_id (first->pdata[2]), ==, "metric/both");
}

static void
test_different_lanes (void)
{
  PcSketch *sketch = pc_sketch_new (100);
  g_autoptr (PcSession) session = NULL;
  PcSummary summary;
  PcTrack *ipc;

  pc_sketch_counter (sketch, "event/cycles", "cycles");
  pc_sketch_point (sketch, 1, 0, 10, 0);
  pc_sketch_point (sketch, 3, 0, 30, 0);
  pc_sketch_counter (sketch, "event/instructions", "instructions");
  pc_sketch_point (sketch, 0, 0, 5, 0);
  pc_sketch_point (sketch, 3, 0, 15, 0);
  session = pc_sketch_finish (sketch);

  ipc = pc_session_find_track (session, "metric/ipc");
  g_assert_cmpuint (pc_track_get_n_lanes (ipc), ==, 3);
  for (int lane = PC_ALL_LANES; lane < 3; lane++)
    {
      pc_track_summarize (ipc, lane, pc_session_get_range (session), &summary);
      g_assert_true (lane == 0 || lane == 1 ? isnan (summary.value) : summary.value == 0.5);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/metrics/generic", test_generic);
  g_test_add_func ("/metrics/pairing", test_pairing);
  g_test_add_func ("/metrics/levels", test_levels);
  g_test_add_func ("/metrics/families", test_families);
  g_test_add_func ("/metrics/names", test_names);
  g_test_add_func ("/metrics/wrong-names", test_wrong_names);
  g_test_add_func ("/metrics/replacing", test_replacing);
  g_test_add_func ("/metrics/different-lanes", test_different_lanes);
  return g_test_run ();
}
