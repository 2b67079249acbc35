/* Names from a file stay text, and what programs read is the same in every locale. */

#include "config.h"

#include "cli/pc-test-cli.h"

#define GERMAN "LOCPATH=$PWD/locales LC_ALL=de_DE.UTF-8"

static void
assert_printable (const char *text)
{
  g_assert_true (g_utf8_validate (text, -1, NULL));
  for (const char *p = text; *p != '\0'; p++)
    g_assert_true (*p == '\n' || !g_ascii_iscntrl (*p));
}

static char *
run_hostile (const char *arguments)
{
  char *text = pc_shell_output ("LC_ALL=C perfchart-cli %s hostile.data 2>&1", arguments);

  assert_printable (text);
  return text;
}

static void
test_terminal (void)
{
  g_autofree char *info = run_hostile ("info");
  g_autofree char *stats = run_hostile ("stats");

  for (guint i = 0; i < PC_N_HOSTILE_NAMES; i++)
    {
      pc_assert_contains (info, pc_hostile_names[i].shown);
      pc_assert_contains (stats, pc_hostile_names[i].shown);
    }
  pc_shell_expect ("perfchart-cli info $'\\e[2J\\xff'", 1, "\\x1b[2J\\xff");
  pc_shell_expect ("perfchart-cli info $'--\\e[2J\\xff'", 2, "\\x1b[2J\\xff");
}

static void
test_exports (void)
{
  g_autofree char *csv = run_hostile ("export");
  g_autofree char *json = run_hostile ("export --format json");
  g_autofree char *trace = run_hostile ("export --format trace");
  g_autofree char *info = run_hostile ("info --json");
  g_autoptr (GPtrArray) rows = pc_csv_parse (csv);
  g_autoptr (JsonObject) json_root = pc_json_parse (json);
  g_autoptr (JsonObject) trace_root = pc_json_parse (trace);
  g_autoptr (JsonObject) info_root = pc_json_parse (info);

  g_assert_cmpuint (rows->len, ==, PC_N_HOSTILE_NAMES);
  for (guint i = 0; i < PC_N_HOSTILE_NAMES; i++)
    {
      const char *name = pc_hostile_names[i].shown;
      g_autofree char *id = g_strconcat ("event/", name, NULL);
      g_autofree char *lane = g_strconcat (id, " CPU 0", NULL);

      g_assert_cmpstr (pc_csv_cell (rows, i, 3), ==, id);
      g_assert_cmpstr (
          json_object_get_string_member (pc_json_find (json_root, "rows", "track", id), "comm"), ==,
          name);
      pc_json_find (trace_root, "traceEvents", "name", lane);
      pc_json_find (info_root, "events", "name", name);
    }
  pc_assert_contains (csv, ",\"event/a;=1\\x0ab\",");
}

static void
check_element (GMarkupParseContext *context, const char *name, const char **attributes,
               const char **values, gpointer user_data, GError **error)
{
  g_assert_cmpstr (name, !=, "b");
  g_assert_cmpstr (name, !=, "i");
  (*(guint *) user_data)++;
}

static void
test_svg (void)
{
  static const GMarkupParser parser = { check_element };
  g_autofree char *svg = run_hostile ("plot --track '*' --format svg -o - --title $'<b>\\xff'");
  g_autoptr (GError) error = NULL;
  guint n_elements = 0;
  g_autoptr (GMarkupParseContext) context =
      g_markup_parse_context_new (&parser, 0, &n_elements, NULL);

  g_assert_true (g_markup_parse_context_parse (context, svg, -1, &error)
                 && g_markup_parse_context_end_parse (context, &error));
  g_assert_cmpuint (n_elements, >, PC_N_HOSTILE_NAMES);
}

/* Both the bytes and the way they are shown select the process and the track. */
static void
test_arguments (void)
{
  for (guint i = 0; i < 2 * PC_N_HOSTILE_NAMES; i++)
    {
      const PcHostileName *name = &pc_hostile_names[i / 2];
      g_autofree char *word = g_shell_quote (i % 2 == 0 ? name->bytes : name->shown);
      g_autofree char *id = g_strconcat ("event/", name->shown, NULL);
      g_autofree char *arguments =
          g_strdup_printf ("hostile.data --track event/%s --comm %s", word, word);

      g_test_message ("%s", name->shown);
      g_assert_cmpuint (pc_shell_total (id, arguments), ==, i / 2 + 1);
    }
}

static void
test_file_names (void)
{
  g_autofree char *text = pc_shell_output (
      "export LC_ALL=C; cp -- usual.data $'-\\xe4.data' && perfchart-cli info -- $'-\\xe4.data'"
      " && perfchart-cli export ./-?.data -o $'\\xf6.csv' && head -1 $'\\xf6.csv'"
      " && perfchart-cli plot ./-?.data -o $'\\xf6.png'");

  assert_printable (text);
  pc_assert_contains (text, " -\\xe4.data\n");
  pc_assert_contains (text, "time_ns,cpu");
}

static void
test_german (void)
{
  static const char *const commands[] = {
    "info --json",
    "stats --json --metric 'x=cycles/1.5' --time 9007199.26,9007199.3",
    "export --interval 2.5ms --metric 'x=cycles/1.5'",
    "export --interval 2.5ms --metric 'x=cycles/1.5' --format json",
    "export --interval 2.5ms --metric 'x=cycles/1.5' --format trace",
  };
  g_auto (PcTestRun) made =
      pc_shell ("mkdir locales; localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8");
  g_autofree char *for_people = NULL;

  if (made.status != 0)
    {
      g_test_skip ("localedef cannot make de_DE.UTF-8");
      return;
    }

  /* This shows that the locale is in force. */
  for_people = pc_shell_output (GERMAN " perfchart-cli stats usual.data");
  pc_assert_contains (for_people, "104.950  1,06 M/s");

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autofree char *plain =
          pc_shell_output ("LC_ALL=C perfchart-cli %s usual.data", commands[i]);
      g_autofree char *german =
          pc_shell_output (GERMAN " perfchart-cli %s usual.data", commands[i]);

      g_assert_cmpstr (german, ==, plain);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_free (pc_usual_write (100, "usual.data"));
  g_free (pc_hostile_write ("hostile.data"));

  g_test_add_func ("/text/terminal", test_terminal);
  g_test_add_func ("/text/exports", test_exports);
  g_test_add_func ("/text/svg", test_svg);
  g_test_add_func ("/text/arguments", test_arguments);
  g_test_add_func ("/text/file-names", test_file_names);
  g_test_add_func ("/text/german", test_german);
  return g_test_run ();
}
