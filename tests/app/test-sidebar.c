#include "config.h"

#include "app/analysis/pc-formula-editor.h"
#include "model/pc-formula-store.h"
#include "pc-window-fixture.h"

#define N_BLANK 600

/* One counter that counted and many that never did. */
static PcWindow *
open_many_tracks (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);
  PcAttr attr = { .type = PC_TYPE_RAW, .sample_type = PC_BUILD_USUAL_FIELDS };
  g_autofree char *path = NULL;

  pc_builder_add_event (builder, "<b>&", &attr);
  for (guint i = 1; i <= N_BLANK; i++)
    {
      g_autofree char *name = g_strdup_printf ("Quiet_%03u", i);

      attr.config = i;
      pc_builder_add_event (builder, name, &attr);
    }
  for (guint i = 0; i < 10; i++)
    pc_builder_sample (builder, (PcOrigin){ 0, FIXTURE_START_NS + i * 1000, 0, 1, 1 },
                       &(PcSampleFields){ .period = 5 });
  path = pc_test_write (builder, "many.data");
  return fixture_open (path);
}

static gboolean
is_shown (PcWindow *window, const char *id)
{
  return pc_rows_is_shown (pc_document_get_rows (pc_window_get_document (window)), id);
}

static void
test_toggle (void)
{
  PcWindow *window = open_many_tracks ();
  GtkWidget *list = fixture_wait_for_id (window, "sidebar");
  GtkWidget *check = fixture_wait_for_id (list, "check");

  g_assert_true (gtk_check_button_get_active (GTK_CHECK_BUTTON (check)));
  pc_ui_click (fixture_wait_for_text (list, "<b>&"));
  g_assert_false (is_shown (window, "event/<b>&"));
  g_assert_false (gtk_check_button_get_active (GTK_CHECK_BUTTON (check)));
  pc_ui_click (check);
  g_assert_true (is_shown (window, "event/<b>&"));
  pc_rows_set_shown (pc_document_get_rows (pc_window_get_document (window)), "event/<b>&", FALSE);
  g_assert_false (gtk_check_button_get_active (GTK_CHECK_BUTTON (check)));
  fixture_reset ();
}

static void
test_folds (void)
{
  PcWindow *window = open_many_tracks ();
  GtkWidget *list = fixture_wait_for_id (window, "sidebar");

  g_assert_null (pc_ui_find_text (list, "Quiet_001"));
  pc_ui_click (fixture_wait_for_text (list, "600 stayed at zero"));
  fixture_wait_for_text (list, "Quiet_001");
  pc_ui_click (fixture_wait_for_text (list, "Events"));
  g_assert_null (pc_ui_find_text (list, "Quiet_001"));
  g_assert_null (pc_ui_find_text (list, "<b>&"));
  fixture_reset ();
}

static void
test_search_by_keyboard (void)
{
  PcWindow *window = open_many_tracks ();
  GtkWidget *list = fixture_wait_for_id (window, "sidebar");

  pc_ui_key ("F9");
  g_assert_false (gtk_widget_get_visible (list));
  pc_ui_key ("ctrl+f");
  pc_ui_type ("_59 QUIET");
  pc_ui_key ("Return");
  g_assert_true (is_shown (window, "event/Quiet_590"));
  g_assert_null (pc_ui_find_text (list, "<b>&"));

  pc_ui_xdotool ("key", "Down", "Down", "Down", "space", NULL);
  g_assert_true (is_shown (window, "event/Quiet_591"));
  pc_ui_key ("Tab");
  g_assert_false (gtk_widget_is_ancestor (gtk_window_get_focus (GTK_WINDOW (window)), list));

  pc_ui_key ("ctrl+f");
  pc_ui_type ("nothing like it");
  fixture_wait_for_text (list,
                         "No track matches. Try a name, a number or a word from a description.");
  pc_ui_key ("Escape");
  fixture_wait_for_text (list, "<b>&");
  fixture_reset ();
}

/* The track has no time axis, and the list says how to record one. */
static void
test_hint (void)
{
  g_autoptr (PcBuilder) builder = pc_builder_new (0, 1);
  g_autofree char *path = NULL;
  g_autofree char *copied = NULL;
  const PcDataset *dataset;
  const PcHint *hint;
  PcWindow *window;
  GtkWidget *list;

  pc_builder_add_event (
      builder, "cycles",
      &(PcAttr){ .sample_type = PC_SAMPLE_IP | PC_SAMPLE_TID | PC_SAMPLE_PERIOD });
  pc_builder_sample (builder, (PcOrigin){ 0, 0, 0, 1, 1 }, &(PcSampleFields){ .period = 5 });
  path = pc_test_write (builder, "untimed.data");
  window = fixture_open (path);
  list = fixture_wait_for_id (window, "sidebar");
  dataset = pc_session_get_dataset (pc_document_get_recording (pc_window_get_document (window)));
  g_assert_cmpuint (dataset->hints->len, >, 0);
  hint = dataset->hints->pdata[0];

  pc_ui_click (fixture_wait_for_text (list, "Copy the Command That Records It"));
  copied = fixture_read_clipboard ();
  g_assert_cmpstr (copied, ==, hint->command);
  pc_ui_click (fixture_wait_for_text (list, hint->message));
  fixture_wait_for_text (list, hint->command);
  pc_ui_screenshot (GTK_WINDOW (window), "hint");
  pc_ui_key ("Escape");
  fixture_reset ();
}

static void
test_formula (void)
{
  g_autofree char *path = fixture_write ("formula.data", 10);
  PcWindow *window = fixture_open (path);
  GtkWidget *list = fixture_wait_for_id (window, "sidebar");

  g_assert_null (pc_ui_find_text (list, "Edit Formula"));
  pc_ui_click (fixture_wait_for_text (list, "New Formula"));
  pc_ui_wait_for (PC_IS_FORMULA_EDITOR (pc_ui_front_window ()));
  gtk_window_close (pc_ui_front_window ());

  pc_formula_store_change_async (pc_formula_store_get_default (), NULL, "twice", "2 * cycles", NULL,
                                 NULL);
  fixture_wait_for_text (list, "twice");
  g_signal_emit_by_name (fixture_wait_for_text (list, "Edit Formula"), "clicked");
  pc_ui_wait_for (PC_IS_FORMULA_EDITOR (pc_ui_front_window ()));
  gtk_window_close (pc_ui_front_window ());
  fixture_reset ();
}

static void
test_unfit_formula (void)
{
  g_autofree char *path = fixture_write ("unfit.data", 10);
  PcFormulaStore *store = pc_formula_store_get_default ();
  PcWindow *window = fixture_open (path);
  GtkWidget *list = fixture_wait_for_id (window, "sidebar");
  GtkWidget *group;

  pc_formula_store_change_async (store, "twice", "typo", "2 * cylces", NULL, NULL);
  fixture_wait_for_text (list, "Formulas That Do Not Fit");
  fixture_wait_for_document (window);
  g_assert_null (pc_ui_find_text (list, "twice"));
  group = gtk_widget_get_parent (fixture_wait_for_text (list, "Formulas That Do Not Fit"));
  gtk_widget_activate (gtk_widget_get_parent (group));
  g_signal_emit_by_name (fixture_wait_for_text (list, "Edit Formula"), "clicked");
  pc_ui_wait_for (PC_IS_FORMULA_EDITOR (pc_ui_front_window ()));
  g_assert_cmpstr (
      gtk_editable_get_text (GTK_EDITABLE (fixture_wait_for_id (pc_ui_front_window (), "name"))),
      ==, "typo");
  gtk_window_close (pc_ui_front_window ());

  pc_formula_store_change_async (store, NULL, "typo", "2 * cycles", NULL, NULL);
  fixture_wait_for_text (list, "typo");
  g_assert_null (pc_ui_find_text (list, "Formulas That Do Not Fit"));
  fixture_reset ();
}

int
main (int argc, char **argv)
{
  fixture_init (&argc, &argv);
  g_test_add_func ("/sidebar/toggle", test_toggle);
  g_test_add_func ("/sidebar/folds", test_folds);
  g_test_add_func ("/sidebar/search-by-keyboard", test_search_by_keyboard);
  g_test_add_func ("/sidebar/hint", test_hint);
  g_test_add_func ("/sidebar/formula", test_formula);
  g_test_add_func ("/sidebar/unfit-formula", test_unfit_formula);
  return g_test_run ();
}
