/* The Export menu in a window of its own, driven with real input. */

#include "config.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "app/export/pc-export-button.h"
#include "export/pc-test-export.h"
#include "support/pc-test-ui.h"

typedef struct
{
  PcDocument *document;
  GtkWindow *window;
  GtkWidget *button;
  char *toast; /* the last one, until it is expected */
  const char *table;
  GdkTexture *pasted;
} Fixture;

/* Samples 10 to 19. */
static const PcRange selection = { PC_USUAL_START_NS + 10 * PC_USUAL_STEP_NS,
                                   PC_USUAL_START_NS + 20 * PC_USUAL_STEP_NS };

static void
on_toast (Fixture *fixture, const char *text)
{
  g_free (fixture->toast);
  fixture->toast = g_strdup (text);
}

static char *
on_table_text (Fixture *fixture)
{
  return g_strdup (fixture->table);
}

static void
set_up (Fixture *fixture, gconstpointer data)
{
  g_autofree char *path = pc_usual_write (5000, "run.data");
  g_autoptr (PcSession) session = pc_test_load (path);
  GtkWidget *bar = adw_header_bar_new ();

  fixture->document = pc_document_new (session);
  fixture->button = g_object_new (PC_TYPE_EXPORT_BUTTON, NULL);
  pc_export_button_set_document (PC_EXPORT_BUTTON (fixture->button), fixture->document);
  g_signal_connect_swapped (fixture->button, "toast", G_CALLBACK (on_toast), fixture);
  g_signal_connect_swapped (fixture->button, "table-text", G_CALLBACK (on_table_text), fixture);

  fixture->window = GTK_WINDOW (gtk_window_new ());
  adw_header_bar_pack_end (ADW_HEADER_BAR (bar), fixture->button);
  gtk_window_set_titlebar (fixture->window, bar);
  gtk_window_set_child (fixture->window, gtk_button_new_with_label ("Chart"));
  gtk_window_set_default_size (fixture->window, 800, 600);
  pc_ui_show (fixture->window);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_clear_pointer (&fixture->window, gtk_window_destroy);
  g_object_add_weak_pointer (G_OBJECT (fixture->document), (gpointer *) &fixture->document);
  g_object_unref (fixture->document);
  pc_ui_wait_for (fixture->document == NULL);
  g_free (fixture->toast);
  g_clear_object (&fixture->pasted);
}

static void
expect_toast (Fixture *fixture, const char *text)
{
  pc_ui_wait_for (fixture->toast != NULL);
  g_assert_cmpstr (fixture->toast, ==, text);
  g_clear_pointer (&fixture->toast, g_free);
}

static GtkWidget *
wait_for_text (gpointer root, const char *text)
{
  pc_ui_wait_for (pc_ui_find_text (root, text) != NULL);
  return pc_ui_find_text (root, text);
}

static void
choose_item (Fixture *fixture, const char *heading, const char *item)
{
  pc_ui_click (pc_ui_find_id (fixture->button, "menu_button"));
  wait_for_text (fixture->button, heading);
  pc_ui_screenshot (fixture->window, "export-menu");
  pc_ui_click (wait_for_text (fixture->button, item));
}

static GtkWindow *
wait_for_chooser (void)
{
  pc_ui_wait_for (GTK_IS_FILE_CHOOSER (pc_ui_front_window ()));
  return pc_ui_front_window ();
}

/* The dialog opens in the recording's folder, with the cursor in the name. */
static void
save_as (const char *name, gboolean replace)
{
  GtkWindow *chooser = wait_for_chooser ();

  pc_ui_key ("ctrl+a");
  pc_ui_type (name);
  pc_ui_screenshot (chooser, "export-dialog");
  pc_ui_key ("Return");
  if (replace)
    {
      pc_ui_wait_for (GTK_IS_MESSAGE_DIALOG (pc_ui_front_window ()));
      pc_ui_click (wait_for_text (pc_ui_front_window (), "Replace"));
    }
}

static char *
read_export (Fixture *fixture, const char *name)
{
  g_autofree char *toast = g_strdup_printf ("Exported to “%s”", name);
  g_autofree char *path = pc_test_path (name);

  expect_toast (fixture, toast);
  return pc_file_read (path);
}

static void
test_selection (Fixture *fixture, gconstpointer data)
{
  g_autofree char *text = NULL;
  g_autoptr (GPtrArray) rows = NULL;

  pc_rows_set_shown (pc_document_get_rows (fixture->document), "event/instructions", FALSE);
  pc_viewport_set_selection (pc_document_get_viewport (fixture->document), selection);
  choose_item (fixture, "Selection (10.0 ms)", "Data as CSV…");
  g_assert_cmpstr (gtk_window_get_title (wait_for_chooser ()), ==,
                   "Export as CSV: Selection (10.0 ms)");
  pc_ui_key ("Return");

  text = read_export (fixture, "run.csv");
  rows = pc_csv_parse (text);
  g_assert_cmpuint (pc_csv_sum (rows, "event/cycles"), ==, 10145);
  g_assert_null (strstr (text, "event/instructions"));
}

static void
test_buckets (Fixture *fixture, gconstpointer data)
{
  PcViewport *viewport = pc_document_get_viewport (fixture->document);
  g_autofree char *text = NULL;

  pc_viewport_set_visible (viewport, selection);
  pc_viewport_set_bucket_ns (viewport, 4 * PC_USUAL_STEP_NS);
  choose_item (fixture, "Visible Range (10.0 ms)", "Data as JSON…");
  gtk_drop_down_set_selected (
      GTK_DROP_DOWN (gtk_widget_get_ancestor (wait_for_text (wait_for_chooser (), "Every point"),
                                              GTK_TYPE_DROP_DOWN)),
      1);
  save_as ("buckets.json", FALSE);

  /* The chart's edges lie at 8, 12 and 16 ms. */
  text = read_export (fixture, "buckets.json");
  g_assert_nonnull (strstr (text, "\"event/cycles\",\"value\":2021,\"duration_ns\":2000000"));
  g_assert_nonnull (strstr (text, "\"event/cycles\",\"value\":4054,\"duration_ns\":4000000"));
}

static void
test_picture (Fixture *fixture, gconstpointer data)
{
  g_autofree char *png = NULL;

  pc_ui_key ("ctrl+shift+e");
  wait_for_chooser ();
  pc_ui_key ("Escape");
  pc_ui_wait_for (pc_ui_front_window () == fixture->window);

  pc_ui_key ("ctrl+shift+e");
  save_as ("chart.png", FALSE);
  png = read_export (fixture, "chart.png");
  g_assert_true (g_str_has_prefix (png, "\x89PNG"));
}

static void
test_aux (Fixture *fixture, gconstpointer data)
{
  g_autofree char *example =
      g_test_build_filename (G_TEST_DIST, "data", "examples", "s390-counters.data", NULL);
  g_autofree char *folder = pc_folder_new ("z");
  g_autofree char *path = g_build_filename (folder, "perf.data", NULL);
  g_autofree char *first = g_build_filename (folder, "aux.ctr.00", NULL);
  g_autoptr (PcSession) session = NULL;

  g_assert_no_errno (symlink (example, path));
  session = pc_test_load (path);
  pc_document_replace_recording (fixture->document, session);
  pc_ui_wait_for (!pc_document_get_busy (fixture->document));

  pc_ui_click (pc_ui_find_id (fixture->button, "menu_button"));
  pc_ui_click (wait_for_text (fixture->button, "s390 Aux Files…"));
  pc_ui_wait_for (gtk_widget_is_sensitive (
      gtk_dialog_get_widget_for_response (GTK_DIALOG (wait_for_chooser ()), GTK_RESPONSE_ACCEPT)));
  pc_ui_click (wait_for_text (wait_for_chooser (), "Export"));
  expect_toast (fixture, "Exported to “z”");
  g_assert_true (g_file_test (first, G_FILE_TEST_IS_REGULAR));
}

static char *
get_clipboard_text (Fixture *fixture)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (fixture->button);
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, G_TYPE_STRING);
  g_assert_true (
      gdk_content_provider_get_value (gdk_clipboard_get_content (clipboard), &value, NULL));
  return g_value_dup_string (&value);
}

static void
on_texture (GObject *clipboard, GAsyncResult *result, gpointer texture)
{
  *(GdkTexture **) texture =
      gdk_clipboard_read_texture_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static void
test_copy (Fixture *fixture, gconstpointer data)
{
  g_autofree char *table = NULL;
  g_autofree char *command = NULL;

  pc_ui_key ("ctrl+shift+t");
  expect_toast (fixture, "No table is shown. Open a tab that has one.");
  fixture->table = "a\tb\n";
  pc_ui_key ("ctrl+shift+t");
  expect_toast (fixture, "Copied the table");
  table = get_clipboard_text (fixture);
  g_assert_cmpstr (table, ==, "a\tb\n");

  pc_viewport_set_selection (pc_document_get_viewport (fixture->document), selection);
  pc_ui_key ("ctrl+shift+p");
  expect_toast (fixture, "Copied the perf report command");
  command = get_clipboard_text (fixture);
  g_assert_true (g_pattern_match_simple (
      "perf report -i /*/run.data* --time 9007199.264740993,9007199.274740992", command));

  pc_ui_key ("ctrl+shift+c");
  expect_toast (fixture, "Copied the chart");
  gdk_clipboard_read_texture_async (gtk_widget_get_clipboard (fixture->button), NULL, on_texture,
                                    &fixture->pasted);
  pc_ui_wait_for (fixture->pasted != NULL);
  g_assert_cmpint (gdk_texture_get_width (fixture->pasted), >=, 800);
}

static void
test_nothing_to_export (Fixture *fixture, gconstpointer data)
{
  PcRows *rows = pc_document_get_rows (fixture->document);
  g_auto (GStrv) ids = pc_rows_list_ids (rows);

  for (char **id = ids; *id != NULL; id++)
    pc_rows_set_shown (rows, *id, FALSE);
  pc_ui_key ("ctrl+e");
  expect_toast (fixture, "The chart is empty. Turn on a track first.");

  pc_export_button_set_document (PC_EXPORT_BUTTON (fixture->button), NULL);
  pc_ui_key ("ctrl+e");
  pc_ui_key ("ctrl+shift+p");
  g_assert_null (fixture->toast);
  g_assert_false (gtk_widget_is_sensitive (pc_ui_find_id (fixture->button, "menu_button")));
}

static void
test_failure (Fixture *fixture, gconstpointer data)
{
  pc_ui_key ("ctrl+e");
  save_as ("run.data", TRUE);
  pc_ui_wait_for (ADW_IS_MESSAGE_DIALOG (pc_ui_front_window ()));
  pc_ui_screenshot (pc_ui_front_window (), "export-failure");
  g_assert_nonnull (
      strstr (adw_message_dialog_get_body (ADW_MESSAGE_DIALOG (pc_ui_front_window ())),
              "is the recording itself"));
  pc_ui_key ("Return");
  pc_ui_wait_for (pc_ui_front_window () == fixture->window);
}

/* A FIFO that nobody empties makes an export last. Returns its reading end. */
static int
start_endless_export (Fixture *fixture, const char *name)
{
  g_autofree char *path = pc_test_path (name);
  int reader;

  g_assert_no_errno (mkfifo (path, 0600));
  reader = open (path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  pc_ui_key ("ctrl+e");
  save_as (name, TRUE);
  wait_for_text (fixture->button, "Cancel Export");
  return reader;
}

static gboolean
has_hung_up (int reader)
{
  GPollFD fd = { reader, G_IO_HUP };

  return g_poll (&fd, 1, 0) > 0;
}

static void
test_cancel (Fixture *fixture, gconstpointer data)
{
  int reader = start_endless_export (fixture, "cancel.csv");

  pc_ui_screenshot (fixture->window, "export-progress");
  pc_ui_click (pc_ui_find_id (fixture->button, "cancel_button"));
  expect_toast (fixture, "Export cancelled");
  pc_ui_wait_for (pc_ui_find_id (fixture->button, "menu_button") != NULL);
  close (reader);
}

static void
test_close (Fixture *fixture, gconstpointer data)
{
  int reader = start_endless_export (fixture, "close.csv");

  g_object_add_weak_pointer (G_OBJECT (fixture->button), (gpointer *) &fixture->button);
  g_clear_pointer (&fixture->window, gtk_window_destroy);
  pc_ui_wait_for (has_hung_up (reader) && fixture->button == NULL);
  g_assert_null (fixture->toast);
  close (reader);
}

#define ADD(name, test) g_test_add ("/export-menu/" name, Fixture, NULL, set_up, test, tear_down)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  adw_init ();

  ADD ("selection", test_selection);
  ADD ("buckets", test_buckets);
  ADD ("picture", test_picture);
  ADD ("aux", test_aux);
  ADD ("copy", test_copy);
  ADD ("nothing-to-export", test_nothing_to_export);
  ADD ("failure", test_failure);
  ADD ("cancel", test_cancel);
  ADD ("close", test_close);
  return g_test_run ();
}
