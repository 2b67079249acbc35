/* dump and aux, beside perf where it is installed, and the examples. */

#include "config.h"

#include <glib/gstdio.h>

#include "export/dump/pc-s390-aux.h"
#include "export/dump/pc-s390-dump.h"
#include "s390/pc-s390-builder.h"
#include "support/pc-test.h"

#define T0 G_GINT64_CONSTANT (5000000000)
#define MS G_GINT64_CONSTANT (1000000)

static char *
dump (PcSession *session, PcRange range, const char *track_id)
{
  g_autoptr (GOutputStream) stream = g_memory_output_stream_new_resizable ();
  GMemoryOutputStream *memory = G_MEMORY_OUTPUT_STREAM (stream);
  g_autoptr (GPtrArray) tracks = track_id != NULL ? g_ptr_array_new () : NULL;

  if (track_id != NULL)
    g_ptr_array_add (tracks, pc_session_find_track (session, track_id));
  g_assert_true (pc_s390_dump_is_available (session));
  g_assert_true (pc_s390_dump_write (session, range, tracks, stream, NULL));
  return g_strndup (g_memory_output_stream_get_data (memory),
                    g_memory_output_stream_get_data_size (memory));
}

static PcSession *
load_mixed (void)
{
  g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 2, "3931");
  PcOrigin sets = { pc_z_add_event (builder, "rbc000", PC_TYPE_RAW, 0xbc000), T0, 0, 7, 7 };
  PcOrigin pai = { pc_z_add_event (builder, "CRYPTO_ALL", PC_Z_PMU_PAI_CRYPTO, 0x1000), T0 + MS, 1,
                   8, 9 };
  PcZSample sample = { 0x3931, 3, 7, { 2, 0, 0, 0, 3 }, 0x08, MS, { 0x85ec36, 0, [450] = 1 } };

  pc_builder_comm (builder, sets, "first");
  pc_builder_comm (builder, pai, "second");
  pc_z_write_counter_sets (builder, sets, &sample);
  pc_z_write_pai_list (builder, pai, (guint64[]){ [7] = 0x5396af }, 8);
  return pc_test_load_built (builder);
}

#define PAI_TEXT                                                                                   \
  "[001] 5.001000000: CRYPTO_ALL: second 8/9\n"                                                    \
  "\tCounter:007 km_aes_128 Value:0x00000000005396af\n\n"

static void
test_dump (void)
{
  g_autoptr (PcSession) session = load_mixed ();
  g_autofree char *text = dump (session, pc_session_get_range (session), NULL);

  g_assert_cmpstr (text, ==,
                   "[000] 5.000000000: rbc000: first 7/7\n"
                   "    [00000000] Counterset:0 Counters:2\n"
                   "\tCounter:000 cpu_cycles Value:0x000000000085ec36\n"
                   "\tCounter:001 instructions Value:000000000000000000\n"
                   "    [0x000018] Counterset:4 Counters:3\n"
                   "\tCounter:000 mt_diag_cycles_one_thr_active Value:000000000000000000\n"
                   "\tCounter:001 mt_diag_cycles_two_thr_active Value:000000000000000000\n"
                   "\tCounter:002 counter_450 Value:0x0000000000000001\n"
                   "    [0x000038] Trailer:TS  L Cfvn:3 Csvn:7 Speed:5200 TOD:0xe0a1b2c89999f000\n"
                   "\t\t1:e0a1b2c8995b7000 2:0 3:0 TOD-Base:0xe0a1b2c3d4e5f000 Type:3931\n"
                   "\n" PAI_TEXT);
}

static void
test_dump_filters (void)
{
  static const char *const lists[PC_FILTER_N_PARTS] = { "1", "8", "9", "second" };
  g_autoptr (PcSession) session = load_mixed ();
  PcRange whole = pc_session_get_range (session);
  g_autofree char *late = dump (session, (PcRange){ T0 + 1, whole.end_ns }, NULL);
  g_autofree char *stack = dump (session, whole, "pai/busiest_crypto");
  g_autofree char *metric = dump (session, whole, "metric/cpi");

  g_assert_cmpstr (late, ==, PAI_TEXT);
  g_assert_cmpstr (stack, ==, PAI_TEXT);
  g_assert_nonnull (strstr (metric, "instructions"));
  g_assert_null (strstr (metric, "Counterset:4"));

  for (guint part = 0; part < PC_FILTER_N_PARTS; part++)
    {
      g_autoptr (PcFilter) filter =
          pc_filter_with (pc_session_get_filter (session), part, lists[part], NULL);
      g_autoptr (PcSession) filtered = pc_session_with_filter (session, filter, NULL);
      g_autofree char *text = dump (filtered, whole, NULL);

      g_assert_cmpstr (text, ==, PAI_TEXT);
    }
}

static GBytes *
read_file (const char *folder, const char *name)
{
  g_autoptr (GFile) file = g_file_new_build_filename (folder, name, NULL);
  g_autoptr (GError) error = NULL;
  GBytes *bytes = g_file_load_bytes (file, NULL, NULL, &error);

  g_assert_no_error (error);
  return bytes;
}

static guint
count_files (const char *folder)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (dir != NULL && g_dir_read_name (dir) != NULL)
    count++;
  return count;
}

/* Every file of `expected` is in `actual`, with the same bytes. */
static void
assert_same_files (const char *expected, const char *actual)
{
  g_autoptr (GDir) dir = g_dir_open (expected, 0, NULL);
  const char *name;

  g_assert_cmpuint (count_files (expected), >, 0);
  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autoptr (GBytes) left = read_file (expected, name);
      g_autoptr (GBytes) right = read_file (actual, name);

      if (!g_bytes_equal (left, right))
        g_test_fail_printf ("%s differs between %s and %s", name, expected, actual);
    }
}

static void
assert_file (const char *folder, const char *name, const GByteArray *expected)
{
  g_autoptr (GBytes) bytes = read_file (folder, name);

  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), expected->data,
                   expected->len);
}

/* More CPUs than files are open at once. */
static void
test_aux (void)
{
  g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 300, "3931");
  g_autofree char *folder = pc_test_path ("aux");
  PcZSample sample = { 0x3931, 3, 7, { 6 }, .duration_ns = MS };
  g_autoptr (GByteArray) sets = pc_z_encode_counter_sets (&sample, T0);
  g_autoptr (GByteArray) twice = g_byte_array_new ();
  g_autoptr (GByteArray) block = g_byte_array_new ();
  PcProgress progress = { g_cancellable_new () };
  g_autoptr (PcSession) session = NULL;

  pc_z_add_event (builder, "rbc000", PC_TYPE_RAW, 0xbc000);
  pc_z_announce_sampling (builder);
  for (int i = 0; i < 600; i++)
    pc_z_write_raw (builder, (PcOrigin){ 0, T0 + i, i % 300, 7, 7 }, sets);
  pc_z_encode_block (block, "uk", 7, T0, 0);
  pc_builder_auxtrace (builder, (PcOrigin){ 0, T0, 20, 7, 7 }, 10, 0, 0, block->data, block->len);
  session = pc_test_load_built (builder);

  g_cancellable_cancel (progress.cancellable);
  g_assert_false (pc_s390_aux_write (session, folder, &progress, NULL));
  g_assert_cmpuint (count_files (folder), ==, 0);
  g_object_unref (progress.cancellable);

  g_assert_true (pc_s390_aux_is_available (session));
  g_assert_true (pc_s390_aux_write (session, folder, NULL, NULL));
  g_byte_array_append (twice, sets->data, sets->len);
  g_byte_array_append (twice, sets->data, sets->len);
  g_assert_cmpuint (count_files (folder), ==, 301);
  assert_file (folder, "aux.ctr.00", twice);
  assert_file (folder, "aux.ctr.12b", twice);
  assert_file (folder, "aux.smp.0a", block);
}

static void
test_aux_without_cpus (void)
{
  PcAttr attr = { PC_TYPE_RAW, .config = 0xbc000, .sample_type = PC_SAMPLE_TIME | PC_SAMPLE_RAW };
  g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 1, "3931");
  g_autofree char *folder = pc_test_path ("no-cpus");
  PcZSample sample = pc_z_sample_z16 (MS);
  g_autoptr (PcSession) session = NULL;
  g_autoptr (GError) error = NULL;

  pc_builder_add_event (builder, "rbc000", &attr);
  pc_z_write_counter_sets (builder, (PcOrigin){ 0, T0 }, &sample);
  session = pc_test_load_built (builder);
  g_assert_false (pc_s390_aux_write (session, folder, NULL, &error));
  g_assert_nonnull (strstr (error->message, "--sample-cpu"));
}

static int
compare_strings (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* The counter sets of all samples in sorted order, without what perf gets wrong on other hosts: the
 * names and the trailer's flags. */
static char *
get_comparable_lines (const char *text)
{
  g_autoptr (GRegex) wanted = g_regex_new (
      "^(?|(\tCounter:\\d+) \\S+( .*)|(.*Trailer:).{5}(.*)|(.*Counterset:.*|\t\t1:.*)())$",
      G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  g_autoptr (GPtrArray) samples = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) sample = g_string_new (NULL);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (wanted, text, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *line = g_match_info_expand_references (match, "\\1\\2\n", NULL);

      g_string_append (sample, line);
      if (g_str_has_prefix (line, "\t\t1:"))
        {
          g_ptr_array_add (samples, g_strdup (sample->str));
          g_string_truncate (sample, 0);
        }
    }
  g_assert_cmpuint (samples->len, >, 0);
  g_ptr_array_sort (samples, compare_strings);
  g_ptr_array_add (samples, NULL);
  return g_strjoinv ("", (char **) samples->pdata);
}

static gboolean
has_perf (void)
{
  g_autofree char *perf = g_find_program_in_path ("perf");

  if (perf == NULL)
    g_test_skip ("perf is not installed");
  return perf != NULL;
}

/* Few samples, since perf can take a millisecond to look up the name of each counter. */
static char *
write_random_sets (void)
{
  g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 2, "3931");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  guint event = pc_z_add_event (builder, "cpum_cf_diag/CF_DIAG/", PC_Z_PMU_CF_DIAG, 0xbc000);

  for (int i = 0; i < 6; i++)
    {
      PcZSample sample = pc_z_sample_z16 (MS);

      for (guint number = 0; number < PC_Z_N_COUNTERS; number++)
        sample.values[number] = (guint64) g_rand_int (random) << 20 >> number % 64;
      pc_z_write_counter_sets (builder, (PcOrigin){ event, T0 + i * MS, i % 2, 7, 7 }, &sample);
    }
  return pc_test_write (builder, "random-sets.data");
}

static void
test_dump_beside_perf (void)
{
  g_autofree char *path = write_random_sets ();
  g_autoptr (PcSession) session = pc_test_load (path);
  g_autofree char *text = dump (session, pc_session_get_range (session), NULL);
  g_autofree char *ours = get_comparable_lines (text);
  g_autofree char *perfs = NULL;
  g_auto (PcTestRun) run = { 0 };

  if (!has_perf ())
    return;
  run = pc_test_run ("perf", "report", "-f", "-D", "-i", path, NULL);
  perfs = get_comparable_lines (run.out);
  g_assert_true (g_str_equal (ours, perfs));
}

static void
test_aux_beside_perf (void)
{
  const char *simulator = pc_test_simulator ();
  g_autofree char *path = pc_test_path ("beside.data");
  g_autofree char *perfs = pc_test_path ("aux-of-perf");
  g_autofree char *ours = pc_test_path ("aux-of-ours");
  g_autoptr (PcSession) session = NULL;
  g_auto (PcTestRun) made = { 0 };
  g_auto (PcTestRun) run = { 0 };

  if (simulator == NULL || !has_perf ())
    return;
  made = pc_test_run (simulator, "s390-cfdiag", "--cpus", "17", "--seconds", "1.5",
                      "--dirty-padding", path, NULL);
  g_assert_cmpint (made.status, ==, 0);
  g_assert_no_errno (g_mkdir (perfs, 0700));
  run =
      pc_test_run ("env", "-C", perfs, "perf", "report", "--itrace=d", "--stdio", "-i", path, NULL);
  g_assert_cmpint (run.status, ==, 0);

  session = pc_test_load (path);
  g_assert_true (pc_s390_aux_write (session, ours, NULL, NULL));
  g_assert_cmpuint (count_files (ours), ==, 34);
  assert_same_files (ours, perfs);
}

static void
test_examples (void)
{
  static const char *const parts[] = { "metric/l2p", "metric/l3p", "metric/l4lp", "metric/l4rp",
                                       "metric/memp" };
  const char *examples = g_test_get_filename (G_TEST_DIST, "data", "examples", NULL);
  const char *maker =
      g_test_get_filename (G_TEST_BUILT, "tests", "s390", "make-s390-examples", NULL);
  g_autofree char *folder = pc_test_path ("examples");
  g_autofree char *path = g_build_filename (examples, "s390-counters.data", NULL);
  g_autoptr (PcSession) session = pc_test_load (path);
  g_auto (PcTestRun) run = { 0 };
  double sum = 0;

  g_assert_no_errno (g_mkdir (folder, 0700));
  run = pc_test_run (maker, folder, NULL);
  g_assert_cmpint (run.status, ==, 0);
  assert_same_files (folder, examples);

  g_assert_cmpuint (pc_session_get_dataset (session)->problems->len, ==, 0);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    sum += pc_test_summarize (session, parts[i]).value;
  g_assert_cmpfloat_with_epsilon (sum, 100, 0.01);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/s390/dump/wording", test_dump);
  g_test_add_func ("/s390/dump/filters", test_dump_filters);
  g_test_add_func ("/s390/dump/beside-perf", test_dump_beside_perf);
  g_test_add_func ("/s390/aux/files", test_aux);
  g_test_add_func ("/s390/aux/without-cpus", test_aux_without_cpus);
  g_test_add_func ("/s390/aux/beside-perf", test_aux_beside_perf);
  g_test_add_func ("/s390/examples", test_examples);
  return g_test_run ();
}
