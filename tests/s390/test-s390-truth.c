/* The command line's export beside the truth file of the simulator. */

#include "config.h"

#include "support/pc-test.h"
#include "tables/pc-s390-names.h"

typedef struct
{
  const char *name;
  const char *arguments;
  const char *family;
  guint first_number; /* the truth file counts from here */
} Case;

static const Case cases[] = {
  { "z13", "s390-cfdiag --machine z13", "z13" },
  { "z14-loss", "s390-cfdiag --machine z14 --loss-rate 0.1", "z14" },
  { "z15-padding", "s390-cfdiag --machine z15 --dirty-padding", "z15" },
  { "z16-named", "s390-cfdiag --machine z16 --named-events", "z16" },
  { "crypto", "s390-pai-crypto --dirty-padding", NULL, 0x1000 },
  { "nnpa", "s390-pai-nnpa", NULL, 0x1800 },
};

static char *
get_id (const Case *test, guint number)
{
  const PcS390Counter *counter = pc_s390_find_counter (test->family, test->first_number + number);
  g_autofree char *name = counter != NULL ? g_ascii_strdown (counter->name, -1)
                                          : g_strdup_printf ("counter_%u", number);

  return g_strconcat (test->family != NULL ? "s390/" : "pai/", name, NULL);
}

static void
assert_flagged (PcSession *session, gint64 time_ns, guint cpu)
{
  PcSeries *series = pc_track_get_series (pc_session_find_track (session, "s390/cpu_cycles"), cpu);

  g_assert_cmpuint (
      pc_gaps_get_causes (pc_series_get_gaps (series), (PcRange){ time_ns - 1, time_ns }), ==,
      PC_GAP_DOUBTFUL);
}

/* The rows of an export, without their threads and without the sums of PAI lists. */
static GHashTable *
read_export (const char *path)
{
  g_auto (PcTestRun) run = pc_test_run_cli ("export", path, NULL);
  GHashTable *rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  g_assert_cmpint (run.status, ==, 0);
  for (char *rest = run.out, *line; (line = strsep (&rest, "\n")) != NULL && *line != '\0';)
    {
      g_auto (GStrv) cells = g_strsplit (line, ",", -1);

      if ((g_str_has_prefix (cells[3], "s390/") || g_str_has_prefix (cells[3], "pai/"))
          && !g_str_has_suffix (cells[3], "_all"))
        g_assert_true (
            g_hash_table_add (rows, g_strjoin (",", cells[0], cells[1], cells[3], cells[4], NULL)));
    }
  return rows;
}

static void
compare (const Case *test, const char *path, const char *truth_path)
{
  g_autoptr (GHashTable) rows = read_export (path);
  g_autoptr (PcSession) session = pc_test_load (path);
  g_autofree char *truth = NULL;
  char *rest;

  g_assert_cmpuint (g_hash_table_size (rows), >, 100);
  g_assert_true (g_file_get_contents (truth_path, &truth, NULL, NULL));
  rest = strchr (truth, '\n') + 1;
  for (char *line; (line = strsep (&rest, "\n")) != NULL && *line != '\0';)
    {
      g_auto (GStrv) cells = g_strsplit (line, ",", -1);
      gint64 number = g_ascii_strtoll (cells[2], NULL, 10);
      g_autofree char *id = number >= 0 ? get_id (test, number) : NULL;
      g_autofree char *row = g_strjoin (",", cells[0], cells[1], id, cells[3], NULL);

      if (number < 0)
        assert_flagged (session, g_ascii_strtoll (cells[0], NULL, 10),
                        g_ascii_strtoll (cells[1], NULL, 10));
      else if (!g_hash_table_remove (rows, row))
        g_error ("The export lacks %s", row);
    }
  g_assert_cmpuint (g_hash_table_size (rows), ==, 0);
}

static void
test_truth (gconstpointer data)
{
  const Case *test = data;
  const char *simulator = pc_test_simulator ();
  g_autofree char *path = pc_test_path ("truth.data");
  g_autofree char *truth_path = pc_test_path ("truth.csv");
  g_autofree char *seed = g_strdup_printf ("%d", g_test_rand_int_range (0, 1000000));
  g_auto (GStrv) words = g_strsplit (test->arguments, " ", -1);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (PcTestRun) run = { 0 };
  g_auto (GStrv) argv = NULL;

  if (simulator == NULL)
    return;
  g_strv_builder_add (builder, simulator);
  g_strv_builder_addv (builder, (const char **) words);
  g_strv_builder_add_many (builder, "--seed", seed, "--seconds", "0.5", "--truth", truth_path, path,
                           NULL);
  argv = g_strv_builder_end (builder);
  run = pc_test_runv ((const char *const *) argv);
  g_assert_cmpint (run.status, ==, 0);
  compare (test, path, truth_path);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/s390/truth/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_truth);
    }
  return g_test_run ();
}
