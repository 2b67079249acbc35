/* Exports of a session with one track of each kind, made from plain series. */

#include "config.h"

#include "export/pc-export.h"
#include "export/pc-test-export.h"
#include "series/pc-series-builder.h"

#define HEADING "time_ns,cpu,tid,track,value\n"

static const PcRange whole = { 1000, 2001 };

static PcDataset *
new_dataset (PcRange range)
{
  g_autofree char *path = pc_usual_write (1, "source.data");
  g_autoptr (PcSource) source = pc_source_open (path, NULL, NULL);
  PcDataset *dataset = pc_dataset_new (source);
  PcTask task = { 7, 8, g_strdup ("make"), g_strdup ("make") };

  dataset->header = pc_header_new ();
  dataset->has_time = TRUE;
  dataset->range = range;
  g_array_append_val (dataset->tasks, task);
  return dataset;
}

static PcTrackData *
add_track (PcDataset *dataset, PcTrackKind kind, const char *id)
{
  PcTrackData *track = g_new0 (PcTrackData, 1);

  track->info = pc_track_info_new (kind, id, id, "Test");
  track->series = g_ptr_array_new_with_free_func ((GDestroyNotify) pc_series_unref);
  g_ptr_array_add (dataset->tracks, track);
  return track;
}

/* The points end with one at time 0. */
static void
add_lane (PcTrackData *track, gint32 cpu, PcGaps *gaps, const PcPoint *points)
{
  PcSeriesBuilder builder = { 0 };

  for (const PcPoint *p = points; p->time_ns != 0; p++)
    if (p->start_ns != 0)
      pc_series_builder_add_spread (&builder, (PcRange){ p->start_ns, p->time_ns }, p->value,
                                    p->task);
    else
      pc_series_builder_add (&builder, p->time_ns, p->value, p->task);
  g_ptr_array_add (track->series, pc_series_builder_finish (
                                      &builder, (PcSeriesKind) track->info->kind, cpu, gaps));
}

static void
label_mark (guint64 value, GString *text)
{
  g_string_append (text, value != 0 ? "=lost, \"really\"" : "abort");
}

static PcSession *
new_session (void)
{
  g_autoptr (PcDataset) dataset = new_dataset (whole);
  g_autoptr (PcGaps) gaps = pc_gaps_new ();
  PcTrackData *track = add_track (dataset, PC_TRACK_COUNTER, "t/counter");

  pc_gaps_add (gaps, (PcRange){ 1500, 1750 }, PC_GAP_NOT_COUNTED);
  pc_gaps_seal (gaps);
  add_lane (track, -1, gaps, (PcPoint[]){ { 1000, 1500, 10 }, { 1750, 2000, 7 }, { 0 } });

  track = add_track (dataset, PC_TRACK_LEVEL, "t/level");
  pc_track_info_set_unit (track->info, "MHz", 0.001);
  add_lane (track, 0, NULL,
            (PcPoint[]){ { 0, 1000, 800000 },
                         { 0, 1250, 2900500 },
                         { 0, 1500, PC_VALUE_NONE },
                         { 0, 2000, 800000 },
                         { 0 } });

  track = add_track (dataset, PC_TRACK_STATE, "t/state");
  pc_track_info_add_state (track->info, "C0", 0);
  pc_track_info_add_state (track->info, "C6", 6);
  add_lane (track, 0, NULL,
            (PcPoint[]){ { 0, 1000, 0 }, { 0, 1100, 1 }, { 0, 1500, PC_VALUE_NONE }, { 0 } });
  add_lane (track, 3, NULL, (PcPoint[]){ { 0, 1050, 1 }, { 0, 1200, PC_VALUE_NONE }, { 0 } });

  track = add_track (dataset, PC_TRACK_MARK, "t/mark");
  track->info->label = label_mark;
  add_lane (track, 3, NULL, (PcPoint[]){ { 0, 1001, 0, 1 }, { 0, 1300, 1, 1 }, { 0 } });

  track = add_track (dataset, PC_TRACK_STACK, "t/stack");
  track->info->part_ids = g_strsplit ("t/counter", " ", -1);
  return pc_session_new (dataset);
}

/* `ids` are separated by spaces. */
static char *
try_export (PcExport export, const char *ids, PcProgress *progress, GError **error)
{
  g_autoptr (PcSession) session =
      export.session != NULL ? g_object_ref (export.session) : new_session ();
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  g_autoptr (GPtrArray) tracks = g_ptr_array_new ();
  g_auto (GStrv) list = g_strsplit (ids, " ", -1);

  for (char **id = list; *id != NULL; id++)
    g_ptr_array_add (tracks, pc_session_find_track (session, *id));
  export.session = session;
  export.tracks = tracks;
  if (!pc_export_write (&export, stream, progress, error))
    return NULL;

  g_output_stream_write (stream, "", 1, NULL, NULL);
  g_output_stream_close (stream, NULL, NULL);
  return g_memory_output_stream_steal_data (G_MEMORY_OUTPUT_STREAM (stream));
}

static void
assert_export (PcExport export, const char *ids, const char *expected)
{
  g_autofree char *text = try_export (export, ids, NULL, NULL);

  g_assert_cmpstr (text, ==, expected);
  if (export.format != PC_EXPORT_CSV)
    json_object_unref (pc_json_parse (text));
}

static void
test_points (void)
{
  assert_export ((PcExport){ .range = whole }, "t/stack t/level t/state t/mark t/counter",
                 HEADING "1000,0,,t/level,800\n"
                         "1000,0,,t/state,C0\n"
                         "1001,3,8,t/mark,abort\n"
                         "1050,3,,t/state,C6\n"
                         "1100,0,,t/state,C6\n"
                         "1200,3,,t/state,\n"
                         "1250,0,,t/level,2900.5\n"
                         "1300,3,8,t/mark,\"'=lost, \"\"really\"\"\"\n"
                         "1500,,,t/counter,10\n"
                         "1500,0,,t/level,\n"
                         "1500,0,,t/state,\n"
                         "2000,,,t/counter,7\n"
                         "2000,0,,t/level,800\n");
}

static void
test_cut (void)
{
  /* 10 × 400/500 − 10 × 200/500 */
  assert_export ((PcExport){ .range = { 1200, 1400 } }, "t/counter t/level t/state",
                 HEADING "1200,0,,t/level,800\n"
                         "1200,0,,t/state,C6\n"
                         "1200,3,,t/state,\n"
                         "1250,0,,t/level,2900.5\n"
                         "1399,,,t/counter,4\n");
  assert_export ((PcExport){ .range = { 1500, 1750 } }, "t/counter t/mark", HEADING);
  assert_export ((PcExport){ .range = { 1200, 1200 } }, "t/counter t/level", HEADING);
}

static void
test_buckets (void)
{
  assert_export ((PcExport){ .range = { 1000, 1750 }, .interval_ns = 500 },
                 "t/counter t/level t/state t/mark",
                 HEADING "1000,,,t/counter,10\n"
                         "1000,,,t/level,1850.25\n"
                         "1000,,,t/state,C6\n"
                         "1000,,,t/mark,2\n"
                         "1500,,,t/counter,\n"
                         "1500,,,t/level,\n"
                         "1500,,,t/state,\n"
                         "1500,,,t/mark,0\n");
  assert_export ((PcExport){ .range = { 1000, 1100 }, .interval_ns = 500, .per_cpu = TRUE },
                 "t/state", HEADING "1000,0,,t/state,C0\n1000,3,,t/state,C6\n");
  assert_export ((PcExport){ .range = { 1150, 1450 }, .interval_ns = 200, .as_charted = TRUE },
                 "t/counter",
                 HEADING "1150,,,t/counter,1\n1200,,,t/counter,4\n1400,,,t/counter,1\n");
}

static void
test_json (void)
{
  assert_export ((PcExport){ PC_EXPORT_JSON, .range = { 1001, 1002 } }, "t/mark",
                 "{\"start_ns\":1001,\"end_ns\":1001,\"tracks\":[\n"
                 "{\"id\":\"t/mark\",\"kind\":\"mark\",\"unit\":\"\",\"interval_ns\":null}\n"
                 "],\"rows\":[\n"
                 "{\"time_ns\":1001,\"cpu\":3,\"tid\":8,\"track\":\"t/mark\",\"value\":\"abort\","
                 "\"pid\":7,\"comm\":\"make\"}\n]}\n");
}

static void
test_json_buckets (void)
{
  g_autofree char *text =
      try_export ((PcExport){ PC_EXPORT_JSON, .range = { 1000, 2000 }, .interval_ns = 1000 },
                  "t/counter t/level t/state", NULL, NULL);
  g_autoptr (JsonObject) root = pc_json_parse (text);
  JsonObject *counter = pc_json_find (root, "rows", "track", "t/counter");
  JsonObject *level = pc_json_find (root, "rows", "track", "t/level");
  JsonObject *deep =
      pc_json_find (pc_json_find (root, "rows", "track", "t/state"), "states", "name", "C6");

  g_assert_cmpint (json_object_get_int_member (counter, "value"), ==, 17);
  g_assert_cmpint (json_object_get_int_member (counter, "duration_ns"), ==, 1000);
  g_assert_cmpfloat (json_object_get_double_member (counter, "gap_share"), ==, 0.25);
  g_assert_cmpfloat (json_object_get_double_member (level, "min"), ==, 800);
  g_assert_cmpfloat (json_object_get_double_member (level, "max"), ==, 2900.5);
  g_assert_cmpint (json_object_get_int_member (deep, "time_ns"), ==, 400 + 150);
  g_assert_cmpint (json_object_get_int_member (deep, "entries"), ==, 2);
}

static void
test_trace (void)
{
  static const char *const events[] = {
    "{\"ph\":\"C\",\"ts\":1.250,\"pid\":1,\"tid\":7,\"name\":\"t/level CPU 0\",\"args\":{\"value\":2900.5}}",
    "{\"ph\":\"X\",\"ts\":1.500,\"pid\":1,\"tid\":7,\"name\":\"no value\",\"dur\":0.500}",
    "{\"ph\":\"X\",\"ts\":1.100,\"pid\":2,\"tid\":8,\"name\":\"C6\",\"dur\":0.400}",
    "\"pid\":2,\"tid\":8,\"name\":\"thread_name\",\"args\":{\"name\":\"t/state CPU 0\"}}",
    "{\"ph\":\"i\",\"ts\":1.001,\"pid\":3,\"tid\":18,\"name\":\"t/mark\",\"s\":\"t\",\"args\":{\"value\":\"abort\"}}",
  };
  g_autofree char *points = try_export ((PcExport){ PC_EXPORT_TRACE, .range = whole },
                                        "t/level t/state t/mark", NULL, NULL);
  g_autofree char *buckets =
      try_export ((PcExport){ PC_EXPORT_TRACE, .range = whole, .interval_ns = 500 },
                  "t/level t/state t/mark", NULL, NULL);

  json_object_unref (pc_json_parse (points));
  json_object_unref (pc_json_parse (buckets));
  for (gsize i = 0; i < G_N_ELEMENTS (events); i++)
    g_assert_nonnull (strstr (points, events[i]));
  g_assert_nonnull (strstr (buckets, events[2]));
  g_assert_nonnull (strstr (buckets, "\"name\":\"t/level\",\"args\":{\"value\":1850.25}"));
}

/* Amounts at moments and over overlapping stretches, on several CPUs. */
static PcSession *
new_random_session (GRand *random)
{
  g_autoptr (PcDataset) dataset = new_dataset ((PcRange){ 1, 12000 });
  PcTrackData *track = add_track (dataset, PC_TRACK_COUNTER, "t/counter");

  for (gint32 cpu = 0; cpu < 5; cpu++)
    {
      PcPoint points[41] = { { 0 } };

      for (guint i = 0; i < 40; i++)
        {
          gint64 start_ns = g_rand_int_range (random, 1, 10000);

          points[i] = (PcPoint){ g_rand_boolean (random) ? start_ns : 0,
                                 start_ns + g_rand_int_range (random, 1, 2000),
                                 (guint64) g_rand_int (random) << 22 | 1 };
        }
      add_lane (track, cpu, NULL, points);
    }
  return pc_session_new (dataset);
}

static void
test_rows_add_up (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (6);

  for (guint round = 0; round < 100; round++)
    {
      g_autoptr (PcSession) session = new_random_session (random);
      gint64 start_ns = g_rand_int_range (random, 1, 6000);
      PcExport export = {
        .session = session,
        .range = { start_ns, start_ns + g_rand_int_range (random, 1, 6000) },
        .interval_ns = round % 2 == 0 ? 0 : 1 << g_rand_int_range (random, 1, 13),
        .per_cpu = g_rand_boolean (random),
        .as_charted = g_rand_boolean (random),
      };
      g_autofree char *text = try_export (export, "t/counter", NULL, NULL);
      g_autoptr (GPtrArray) rows = pc_csv_parse (text);
      gint64 previous_ns = start_ns;
      PcSummary summary;

      pc_track_summarize (pc_session_find_track (session, "t/counter"), PC_ALL_LANES, export.range,
                          &summary);
      g_assert_cmpuint (pc_csv_sum (rows, "t/counter"), ==, summary.sum);
      for (guint i = 0; i < rows->len; i++)
        {
          gint64 time_ns = g_ascii_strtoll (pc_csv_cell (rows, i, 0), NULL, 10);

          g_assert_cmpint (time_ns, >=, previous_ns);
          previous_ns = time_ns;
        }
      g_assert_cmpint (previous_ns, <, export.range.end_ns);
    }
}

static void
test_limit_and_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  PcProgress progress = { cancellable };
  PcExport export = { .range = { 0, PC_EXPORT_MAX_BUCKETS + 1 }, .interval_ns = 1 };
  g_autoptr (GError) error = NULL;

  g_free (try_export ((PcExport){ .range = whole }, "t/counter", &progress, NULL));
  g_assert_cmpint (progress.permille, ==, 1000);

  g_cancellable_cancel (cancellable);
  g_assert_null (try_export (export, "t/counter", &progress, &error));
  g_assert_error (error, PC_ERROR, PC_ERROR_LIMIT);
  g_clear_error (&error);

  export.range.end_ns--;
  g_assert_null (try_export (export, "t/counter", &progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formats/points", test_points);
  g_test_add_func ("/formats/cut", test_cut);
  g_test_add_func ("/formats/buckets", test_buckets);
  g_test_add_func ("/formats/json", test_json);
  g_test_add_func ("/formats/json-buckets", test_json_buckets);
  g_test_add_func ("/formats/trace", test_trace);
  g_test_add_func ("/formats/rows-add-up", test_rows_add_up);
  g_test_add_func ("/formats/limit-and-cancel", test_limit_and_cancel);
  return g_test_run ();
}
