/* The Counter Sets tab, driven with real input. */

#include "config.h"

#include "app/pc-tab.h"
#include "s390/pc-s390-builder.h"
#include "support/pc-test-ui.h"
#include "support/pc-test.h"

#define T0 G_GINT64_CONSTANT (5000000000)
#define MS G_GINT64_CONSTANT (1000000)

typedef struct
{
  PcDocument *document;
  PcViewport *viewport;
  GtkWindow *window;
  GtkWidget *tab;
} Fixture;

/* Samples of 10 ms end at 10, 20 and 30 ms on two CPUs, and a PAI list lies at 25 ms. */
static PcSession *
load_recording (void)
{
  g_autoptr (PcBuilder) builder = pc_z_builder_new (0, 2, "3931");
  guint sets = pc_z_add_event (builder, "rbc000", PC_TYPE_RAW, 0xbc000);
  guint pai = pc_z_add_event (builder, "CRYPTO_ALL", PC_Z_PMU_PAI_CRYPTO, 0x1000);

  pc_builder_comm (builder, (PcOrigin){ sets, T0, 0, 7, 7 }, "<b>&");
  for (int i = 0; i < 6; i++)
    {
      PcZSample sample = pc_z_sample_z16 (10 * MS);

      sample.values[0] = 100 << i;
      sample.values[1] = 10000;
      sample.loss_flags = i == 3 ? 0x08 : 0;
      pc_z_write_counter_sets (builder, (PcOrigin){ sets, T0 + (i / 2 + 1) * 10 * MS, i % 2, 7, 7 },
                               &sample);
    }
  pc_z_write_pai_list (builder, (PcOrigin){ pai, T0 + 25 * MS, 1, 7, 7 }, (guint64[]){ [7] = 9 },
                       8);
  return pc_test_load_built (builder);
}

/* Whether a line of the table matches. */
static gboolean
shows (Fixture *fixture, const char *pattern)
{
  g_autofree char *text = pc_counter_sets_tab.copy_table (fixture->tab);

  return g_regex_match_simple (pattern, text, G_REGEX_MULTILINE, 0);
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PcSession) session = load_recording ();

  g_assert_true (pc_counter_sets_tab.applies (session));
  fixture->document = pc_document_new (session);
  fixture->viewport = pc_document_get_viewport (fixture->document);
  fixture->tab = pc_counter_sets_tab.create (fixture->document);
  fixture->window = g_object_new (GTK_TYPE_WINDOW, "default-width", 1000, "default-height", 400,
                                  "child", fixture->tab, NULL);
  pc_ui_show (fixture->window);
  pc_ui_wait_for (shows (fixture, "^0\tcpu_cycles\tBasic\t6300\t"));
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  /* Closes while totals are being computed. */
  pc_viewport_set_selection (fixture->viewport, (PcRange){ T0 + 1, T0 + 2 });
  gtk_window_destroy (fixture->window);
  g_object_unref (fixture->document);
}

static void
click (Fixture *fixture, const char *text)
{
  pc_ui_click (pc_ui_find_text (fixture->tab, text));
}

static void
test_totals (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PcFilter) filter =
      pc_filter_with (pc_document_get_filter (fixture->document), PC_FILTER_CPU, "1", NULL);

  pc_viewport_set_selection (fixture->viewport, (PcRange){ T0, T0 + 5 * MS });
  pc_ui_wait_for (shows (fixture, "^0\tcpu_cycles\tBasic\t150\t30000.000$"));
  pc_document_set_filter (fixture->document, filter);
  pc_ui_wait_for (shows (fixture, "^0\tcpu_cycles\tBasic\t100\t"));

  click (fixture, "Total");
  pc_ui_wait_for (shows (fixture, "cpu_cycles.*\n.*instructions"));
  click (fixture, "Total");
  pc_ui_wait_for (shows (fixture, "instructions.*\n.*cpu_cycles"));
}

static void
test_search (Fixture *fixture, gconstpointer data)
{
  g_assert_false (shows (fixture, "Counter 450"));
  click (fixture, "Show zeros");
  pc_ui_wait_for (shows (fixture, "^450\tCounter 450\tMT diagnostic\t0\t"));

  pc_ui_click (pc_ui_find_id (fixture->tab, "search"));
  pc_ui_type ("USER mode completed");
  pc_ui_wait_for (shows (fixture, "\\A.*\n33\tproblem_state_instructions.*\n\\z"));
  pc_ui_type ("x");
  pc_ui_wait_for (pc_ui_find_text (fixture->tab, "No counter matches the search.") != NULL);
}

static void
test_samples (Fixture *fixture, gconstpointer data)
{
  pc_viewport_pick (fixture->viewport, T0 + 12 * MS, 1);
  pc_ui_wait_for (shows (fixture, "^0\tcpu_cycles\t800\t"));
  g_assert_true (shows (fixture, "^4103\tkm_aes_128\t\t"));
  pc_ui_wait_for (pc_ui_find_text (fixture->tab, "counter data lost, speed valid, TOD base valid"));
  g_assert_nonnull (pc_ui_find_text (fixture->tab, "3931 (z16)"));
  g_assert_nonnull (pc_ui_find_text (fixture->tab, "<b>& (7)"));
  g_assert_nonnull (pc_ui_find_text (fixture->tab, "Sample 4 of 7"));
  pc_ui_screenshot (fixture->window, "counter-sets");

  click (fixture, "Hex");
  pc_ui_wait_for (shows (fixture, "^0\tcpu_cycles\t0x320\t"));
  g_assert_nonnull (pc_ui_find_text (fixture->tab, "0xe0a1b2c3d4e5f000"));

  /* Steps stay on the CPU that was picked. */
  click (fixture, "Next Sample");
  pc_ui_wait_for (shows (fixture, "^4103\tkm_aes_128\t0x9\t"));
  click (fixture, "Next Sample");
  pc_ui_wait_for (shows (fixture, "^0\tcpu_cycles\t0xc80\t"));
  g_assert_cmpint (pc_viewport_get_pick (fixture->viewport, &(gint32){ 0 }), ==, T0 + 30 * MS);
  g_assert_false (gtk_widget_get_sensitive (pc_ui_find_id (fixture->tab, "next")));
}

static void
test_all_steps (Fixture *fixture, gconstpointer data)
{
  static const guint places[] = { 1, 2, 3, 4, 5, 6, 7, 6, 5, 4, 3, 2, 1 };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *status = g_strdup_printf ("Sample %u of 7", places[i]);

      click (fixture, i < 7 ? "Next Sample" : "Previous Sample");
      pc_ui_wait_for (pc_ui_find_text (fixture->tab, status) != NULL);
    }
  pc_ui_wait_for (shows (fixture, "^0\tcpu_cycles\t100\t"));
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add ("/s390/tab/totals", Fixture, NULL, set_up, test_totals, tear_down);
  g_test_add ("/s390/tab/search", Fixture, NULL, set_up, test_search, tear_down);
  g_test_add ("/s390/tab/samples", Fixture, NULL, set_up, test_samples, tear_down);
  g_test_add ("/s390/tab/all-steps", Fixture, NULL, set_up, test_all_steps, tear_down);
  return g_test_run ();
}
