/* What each command prints for built recordings. usual.data has 100 samples of each event. */

#include "config.h"

#include "cli/pc-test-cli.h"

#define CYCLES 104950 /* 1000 + … + 1099 */

static JsonObject *
run_json (const char *arguments)
{
  g_autofree char *text = pc_shell_output ("perfchart-cli %s", arguments);

  return pc_json_parse (text);
}

static GPtrArray *
run_export (const char *arguments)
{
  g_autofree char *text = pc_shell_output ("perfchart-cli export %s", arguments);

  return pc_csv_parse (text);
}

static guint
count (JsonObject *parent, const char *list)
{
  return json_array_get_length (json_object_get_array_member (parent, list));
}

static void
test_info_json (void)
{
  g_autoptr (JsonObject) info = run_json ("info usual.data --json");
  JsonObject *event =
      json_array_get_object_element (json_object_get_array_member (info, "events"), 1);
  JsonObject *track = pc_json_find (info, "tracks", "id", "event/cycles");

  g_assert_cmpstr (json_object_get_string_member (info, "arch"), ==, "x86_64");
  g_assert_cmpint (json_object_get_int_member (info, "start_ns"), ==, PC_USUAL_START_NS);
  g_assert_cmpint (json_object_get_int_member (info, "end_ns"), ==,
                   PC_USUAL_START_NS + 99 * PC_USUAL_STEP_NS);
  g_assert_cmpstr (json_object_get_string_member (event, "name"), ==, "instructions");
  g_assert_cmpint (json_object_get_int_member (event, "samples"), ==, 100);
  g_assert_cmpint (json_object_get_int_member (event, "total"), ==, 2 * CYCLES);
  g_assert_cmpstr (json_object_get_string_member (track, "kind"), ==, "counter");
  g_assert_cmpstr (json_object_get_string_member (track, "unit"), ==, "");
  pc_json_find (info, "tracks", "id", "metric/ipc");
  g_assert_cmpuint (count (info, "problems"), ==, 0);
}

static void
test_text (void)
{
  g_autofree char *info = pc_shell_output ("perfchart-cli info - < usual.data");
  g_autofree char *stats = pc_shell_output ("perfchart-cli stats usual.data");

  pc_assert_contains (info, "perf record make\n");
  pc_assert_contains (info, "from 9007199.254740993 to 9007199.353740993\n");
  pc_assert_contains (info, "\nEvent         Samples   Total\n"
                            "cycles            100  104950\n"
                            "instructions      100  209900\n");
  pc_assert_contains (stats, "\nevent/cycles        104950  1.06 M/s\n");
}

/* One event without times or CPUs whose total needs all 64 bits, and a dummy. */
static void
write_odd (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);
  PcAttr attr = { .sample_type = PC_SAMPLE_IDENTIFIER | PC_SAMPLE_PERIOD };

  pc_builder_add_event (builder, "cycles", &attr);
  attr.type = PC_TYPE_SOFTWARE;
  attr.config = PC_SOFTWARE_DUMMY;
  pc_builder_add_event (builder, "dummy", &attr);
  for (guint i = 0; i < 5; i++)
    pc_builder_sample (builder, (PcOrigin){ 0 },
                       &(PcSampleFields){ G_GUINT64_CONSTANT (3000000000000000001) });
  g_free (pc_test_write (builder, "odd.data"));
}

static void
test_huge_totals (void)
{
  g_autofree char *info = pc_shell_output ("perfchart-cli info odd.data --json");
  g_autofree char *stats = pc_shell_output ("perfchart-cli stats odd.data --json");
  g_autoptr (GPtrArray) rows = run_export ("odd.data --interval 1ms");

  pc_assert_contains (info, "\"total\" : 15000000000000000005\n");
  pc_assert_contains (stats, "\"total\" : 15000000000000000005,");
  g_assert_cmpuint (rows->len, ==, 1);
  g_assert_cmpstr (pc_csv_cell (rows, 0, 4), ==, "15000000000000000005");
}

static void
test_unknown (void)
{
  g_autoptr (JsonObject) info = run_json ("info odd.data --json");
  g_autoptr (JsonObject) stats = run_json ("stats odd.data --json");
  g_autofree char *csv = pc_shell_output ("perfchart-cli export odd.data");

  g_assert_true (json_object_get_null_member (info, "start_ns"));
  g_assert_true (json_object_get_null_member (info, "end_ns"));
  g_assert_cmpuint (count (info, "events"), ==, 2);
  g_assert_cmpuint (count (info, "tracks"), ==, 1);
  g_assert_true (
      json_object_get_null_member (pc_json_find (stats, "tracks", "id", "event/cycles"), "rate"));
  pc_assert_contains (csv, "\n,,,event/cycles,3000000000000000001\n");

  pc_shell_expect ("perfchart-cli stats odd.data -C 0", 0, "--cpu is ignored");
  pc_shell_expect ("perfchart-cli stats odd.data --comm make", 0, "event/cycles");
  pc_shell_expect ("perfchart-cli stats odd.data --comm make", 0, "--comm may miscount");
  pc_shell_expect ("perfchart-cli export odd.data --time 1,2", 0, "have no times");
}

static void
test_filters (void)
{
  static const struct
  {
    const char *options;
    guint first, last;   /* samples */
    guint cpus, threads; /* a bit for each */
  } cases[] = {
    { "", 0, 99, 3, 7 },
    { "-C 1", 0, 99, 2, 7 },
    { "-C0 --cpu=1", 0, 99, 3, 7 },
    { "--pid 100", 0, 99, 3, 3 },
    { "--tid 101,200", 0, 99, 3, 6 },
    { "--comm cc1,make --cpu 0", 0, 99, 1, 5 },
    { "--comm nobody", 0, 99, 3, 0 },
    { "--time 9007199.264740993,9007199.274740993", 10, 20, 3, 7 },
    { "--time 9007199.264740994,9007199.274740992", 11, 19, 3, 7 },
    { "--time 9007199.264740993,9007199.264740993", 10, 10, 3, 7 },
    { "--time ,9007199.26 --pid 200", 0, 5, 3, 4 },
    { "--time 9007199.35,", 96, 99, 3, 7 },
    { "--time ,", 0, 99, 3, 7 },
  };

  for (gsize c = 0; c < G_N_ELEMENTS (cases); c++)
    {
      g_autofree char *arguments = g_strconcat ("usual.data ", cases[c].options, NULL);
      g_autofree char *bucketed = g_strconcat (arguments, " --interval 0.7ms --per-cpu", NULL);
      g_autoptr (GPtrArray) points = run_export (arguments);
      g_autoptr (GPtrArray) buckets = run_export (bucketed);
      guint64 expected = 0;

      for (guint i = cases[c].first; i <= cases[c].last; i++)
        if ((cases[c].cpus >> (i % 2) & 1) && (cases[c].threads >> (i % 3) & 1))
          expected += 1000 + i;

      g_test_message ("%s", arguments);
      g_assert_cmpuint (pc_shell_total ("event/cycles", arguments), ==, expected);
      g_assert_cmpuint (pc_csv_sum (points, "event/cycles"), ==, expected);
      g_assert_cmpuint (pc_csv_sum (buckets, "event/cycles"), ==, expected);
    }
  pc_shell_expect ("perfchart-cli stats usual.data --comm mkae", 0, "No data passes");
  pc_shell_expect ("perfchart-cli stats usual.data --time 1,2", 0, "runs from 9007199.254740993");
}

static void
test_tracks (void)
{
  g_autoptr (JsonObject) globbed =
      run_json ("stats usual.data --json --track 'event/[ci]*' --track event/cycles");
  g_autoptr (JsonObject) own = run_json (
      "stats usual.data --json --track 'metric/cpi' --metric 'cpi = CYCLES / instructions'"
      " --metric 'ipc=cycles/0'");

  g_assert_cmpuint (count (globbed, "tracks"), ==, 2);
  g_assert_cmpuint (count (own, "tracks"), ==, 2);
  g_assert_cmpfloat (
      json_object_get_double_member (pc_json_find (own, "tracks", "id", "metric/cpi"), "value"), ==,
      0.5);
  g_assert_true (
      json_object_get_null_member (pc_json_find (own, "tracks", "id", "metric/ipc"), "value"));
}

static void
test_export (void)
{
  g_autofree char *points = pc_shell_output ("perfchart-cli export usual.data");
  g_autofree char *buckets = pc_shell_output (
      "perfchart-cli export usual.data --interval 50ms --track 'event/cycles' --track '*/ipc'"
      " -o out.csv && cat out.csv");
  g_autoptr (GPtrArray) metric = run_export ("usual.data --track metric/ipc");

  pc_assert_contains (points, "value\n"
                              "9007199254740993,0,100,event/cycles,1000\n"
                              "9007199254740993,0,100,event/instructions,2000\n"
                              "9007199255740993,1,101,event/cycles,1001\n");
  g_assert_null (strstr (points, "metric/"));
  g_assert_cmpstr (buckets, ==,
                   "time_ns,cpu,tid,track,value\n"
                   "9007199254740993,,,event/cycles,51225\n"
                   "9007199254740993,,,metric/ipc,2\n"
                   "9007199304740993,,,event/cycles,53725\n"
                   "9007199304740993,,,metric/ipc,2\n");

  /* No bucket is so narrow that it misses the samples. */
  g_assert_cmpuint (metric->len, >=, 5);
  for (guint i = 0; i < metric->len; i++)
    g_assert_cmpstr (pc_csv_cell (metric, i, 4), ==, "2");
}

static void
test_stats_buckets (void)
{
  g_autoptr (JsonObject) stats = run_json (
      "stats usual.data --json --interval 10ms --time ,9007199.274740992 --track event/cycles");
  JsonObject *track = pc_json_find (stats, "tracks", "id", "event/cycles");

  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (track, "rate"), 1009500, 1e-6);
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (track, "min"), 1004500, 1e-6);
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (track, "max"), 1014500, 1e-6);
}

static void
test_baseline (void)
{
  g_autoptr (JsonObject) stats = run_json ("stats usual.data --baseline half.data --json");
  g_autoptr (JsonObject) moved = run_json (
      "stats usual.data --baseline half.data --json --baseline-offset -2ms --time ,9007199.255");
  g_autoptr (JsonObject) lacking = run_json ("stats usual.data --baseline odd.data --json");
  g_autofree char *text = pc_shell_output ("perfchart-cli stats usual.data --baseline half.data");
  JsonObject *track = pc_json_find (stats, "tracks", "id", "event/cycles");

  g_assert_cmpint (
      json_object_get_int_member (json_object_get_object_member (track, "baseline"), "total"), ==,
      51225);
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (track, "change_percent"),
                                  100.0 * (CYCLES - 51225) / 51225, 1e-9);
  pc_assert_contains (text, "+104.9 %");

  track = pc_json_find (moved, "tracks", "id", "event/cycles");
  g_assert_cmpint (
      json_object_get_int_member (json_object_get_object_member (track, "baseline"), "total"), ==,
      1002);

  track = pc_json_find (lacking, "tracks", "id", "event/instructions");
  g_assert_true (json_object_get_null_member (track, "baseline"));
  g_assert_true (json_object_get_null_member (track, "change_percent"));
}

static void
test_plot (void)
{
  g_autofree char *magic = pc_shell_output (
      "perfchart-cli plot usual.data -o a.PNG --per-cpu --width 640 && head -c 4 a.PNG | tail -c 3"
      " && od -An -tx1 -j16 -N4 a.PNG"
      " && perfchart-cli plot usual.data -o a.pdf --dark --title Build && head -c 4 a.pdf"
      " && perfchart-cli plot usual.data -o - --format svg --track event/cycles | grep -o '</svg>'");

  g_assert_cmpstr (magic, ==, "PNG 00 00 02 80\n%PDF</svg>\n");
}

/* The wording is the decoders'; this is about the options that reach them. */
static void
test_dump (void)
{
  g_autofree char *examples = g_test_build_filename (G_TEST_DIST, "data", "examples", NULL);
  g_autofree char *pt = pc_shell_output (
      "perfchart-cli dump '%s/pt-power.data' -C 1 --itrace=w | cut -d' ' -f1,3 | sort -u",
      examples);
  g_autofree char *s390 = pc_shell_output (
      "perfchart-cli dump '%s/s390-counters.data' --track 's390/cpu_c*' | grep -o 'Counter:... [a-z_]*' | sort -u",
      examples);

  g_assert_cmpstr (pt, ==, "[001] ptwrite:\n");
  g_assert_cmpstr (s390, ==, "Counter:000 cpu_cycles\n");
}

static void
test_dump_without_cpus (void)
{
  static const guint8 list[] = { 0, 7, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0 };
  g_autoptr (PcBuilder) builder = pc_builder_new (PC_BUILD_BIG_ENDIAN, 1);
  g_autofree char *path = NULL;
  g_auto (PcTestRun) run = { 0 };

  pc_builder_add_event (builder, "CRYPTO_ALL",
                        &(PcAttr){ .type = PC_TYPE_RAW,
                                   .config = 0x1000,
                                   .sample_period = 1,
                                   .sample_type = PC_SAMPLE_TIME | PC_SAMPLE_RAW });
  pc_builder_sample (builder, (PcOrigin){ 0, 1000 },
                     &(PcSampleFields){ .raw = list, .raw_size = sizeof list });
  path = pc_test_write (builder, "no-cpus.data");
  run = pc_test_run_cli ("dump", path, "-C", "1", NULL);

  g_assert_nonnull (strstr (run.out, "km_aes_128"));
  g_assert_nonnull (strstr (run.err, "--cpu is ignored"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_free (pc_usual_write (100, "usual.data"));
  g_free (pc_usual_write (50, "half.data"));
  write_odd ();

  g_test_add_func ("/commands/info-json", test_info_json);
  g_test_add_func ("/commands/text", test_text);
  g_test_add_func ("/commands/huge-totals", test_huge_totals);
  g_test_add_func ("/commands/unknown", test_unknown);
  g_test_add_func ("/commands/filters", test_filters);
  g_test_add_func ("/commands/tracks", test_tracks);
  g_test_add_func ("/commands/export", test_export);
  g_test_add_func ("/commands/stats-buckets", test_stats_buckets);
  g_test_add_func ("/commands/baseline", test_baseline);
  g_test_add_func ("/commands/plot", test_plot);
  g_test_add_func ("/commands/dump", test_dump);
  g_test_add_func ("/commands/dump-without-cpus", test_dump_without_cpus);
  return g_test_run ();
}
