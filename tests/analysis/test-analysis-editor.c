#include "config.h"

#include <string.h>

#include "app/analysis/pc-formula-editor.h"
#include "model/pc-formula-store.h"
#include "model/pc-sketch.h"
#include "support/pc-test-ui.h"

static PcDocument *document;
static GtkWindow *parent;
static char *store_path;

static GtkWidget *
open_editor (const char *name)
{
  pc_formula_editor_present (parent, document, name);
  pc_ui_wait_for (PC_IS_FORMULA_EDITOR (pc_ui_front_window ()));
  pc_ui_show (pc_ui_front_window ());
  return GTK_WIDGET (pc_ui_front_window ());
}

static gboolean
says (GtkWidget *editor, const char *id, const char *words)
{
  GtkWidget *label = pc_ui_find_id (editor, id);

  return label != NULL && strstr (gtk_label_get_text (GTK_LABEL (label)), words) != NULL;
}

static gboolean
can_save (GtkWidget *editor)
{
  return gtk_widget_get_sensitive (pc_ui_find_id (editor, "save_button"));
}

static const char *
get_formula (GtkWidget *editor)
{
  return gtk_editable_get_text (GTK_EDITABLE (pc_ui_find_id (editor, "entry")));
}

static gboolean
is_marked (GtkWidget *editor, guint start, guint end)
{
  PangoAttrList *list = gtk_entry_get_attributes (GTK_ENTRY (pc_ui_find_id (editor, "entry")));
  g_autofree char *marks = pango_attr_list_to_string (list);
  g_autofree char *wanted = g_strdup_printf ("%u %u underline error", start, end);

  return strstr (marks, wanted) != NULL;
}

static gboolean
file_holds (const char *text)
{
  g_autofree char *contents = NULL;

  g_assert_true (g_file_get_contents (store_path, &contents, NULL, NULL));
  return strstr (contents, text) != NULL;
}

static void
save (void)
{
  pc_ui_key ("Return");
  pc_ui_wait_for (pc_ui_front_window () == parent);
}

static void
write_formula (const char *name, const char *text)
{
  open_editor (NULL);
  pc_ui_type (name);
  pc_ui_key ("Tab");
  pc_ui_type (text);
  save ();
}

static void
test_writes (void)
{
  GtkWidget *editor = open_editor (NULL);

  g_assert_false (can_save (editor));
  pc_ui_screenshot (GTK_WINDOW (editor), "editor-new");
  pc_ui_type ("CPI <b>");
  pc_ui_key ("Tab");
  pc_ui_type ("CY");
  pc_ui_key ("Tab");
  g_assert_cmpstr (get_formula (editor), ==, "cycles");

  pc_ui_type (" / struc");
  g_assert_true (says (editor, "message", "Did you mean instructions?"));
  g_assert_true (is_marked (editor, 9, 14));
  g_assert_false (can_save (editor));
  pc_ui_screenshot (GTK_WINDOW (editor), "editor-error");

  pc_ui_key ("Down");
  pc_ui_key ("Return");
  pc_ui_wait_for (g_str_equal (get_formula (editor), "cycles / instructions"));
  g_assert_true (says (editor, "message", "it is 1.64."));
  g_assert_false (is_marked (editor, 9, 14));
  pc_ui_screenshot (GTK_WINDOW (editor), "editor-valid");

  save ();
  g_assert_true (pc_rows_is_shown (pc_document_get_rows (document), "metric/CPI <b>"));
  g_assert_true (file_holds ("CPI <b>=cycles / instructions\n"));
}

static void
test_renames_and_deletes (void)
{
  GtkWidget *editor;

  write_formula ("taken", "1");
  write_formula ("old", "cycles");
  editor = open_editor ("old");
  pc_ui_type (" * 2");
  pc_ui_key ("shift+Tab");
  pc_ui_type ("taken");
  g_assert_true (says (editor, "name_message", "Another of your formulas"));
  g_assert_false (can_save (editor));
  pc_ui_key ("ctrl+a");
  pc_ui_type ("ipc");
  g_assert_true (says (editor, "name_message", "replace the built-in"));
  pc_ui_screenshot (GTK_WINDOW (editor), "editor-edit");
  save ();
  g_assert_false (file_holds ("old=")
                  || pc_rows_is_shown (pc_document_get_rows (document), "metric/old"));
  g_assert_cmpfloat (pc_test_summarize (pc_document_get_session (document), "metric/ipc").value, ==,
                     2 * 1080000);

  editor = open_editor ("ipc");
  pc_ui_click (pc_ui_find_id (editor, "delete_button"));
  pc_ui_wait_for (ADW_IS_MESSAGE_DIALOG (pc_ui_front_window ()));
  pc_ui_show (pc_ui_front_window ());
  pc_ui_click (pc_ui_find_text (GTK_WIDGET (pc_ui_front_window ()), "Delete"));
  pc_ui_wait_for (pc_ui_front_window () == parent);
  g_assert_false (file_holds ("ipc="));
  g_assert_null (pc_track_get_formula_name (
      pc_session_find_track (pc_document_get_session (document), "metric/ipc")));
}

static void
test_cannot_save (void)
{
  g_autofree char *folder = g_path_get_dirname (store_path);
  GtkWidget *editor = open_editor (NULL);

  g_assert_no_errno (g_mkdir_with_parents (folder, 0700));
  g_assert_true (g_file_set_contents (store_path, "[Perfchart]\nversion=2\n", -1, NULL));
  pc_ui_type ("kept");
  pc_ui_key ("Tab");
  pc_ui_type ("cycles");
  pc_ui_key ("Return");
  pc_ui_wait_for (says (editor, "problem", "newer version"));
  pc_ui_screenshot (GTK_WINDOW (editor), "editor-problem");
  g_assert_false (file_holds ("kept"));
  g_assert_true (pc_rows_is_shown (pc_document_get_rows (document), "metric/kept"));

  pc_ui_key ("Escape");
  pc_ui_wait_for (pc_ui_front_window () == parent);
  g_assert_true (g_file_set_contents (store_path, "", 0, NULL));
}

int
main (int argc, char **argv)
{
  g_autoptr (PcSession) session = NULL;
  int status;

  g_test_init (&argc, &argv, NULL);
  adw_init ();
  store_path = g_build_filename (g_get_user_config_dir (), "perfchart", "formulas.ini", NULL);
  if (g_file_test (store_path, G_FILE_TEST_EXISTS))
    g_error ("This test writes %s. Run it under build-aux/with-display.", store_path);

  session = pc_sketch_build_run ("cc1", 200, 20);
  document = pc_document_new (session);
  parent = GTK_WINDOW (gtk_window_new ());
  pc_ui_show (parent);

  g_test_add_func ("/editor/writes", test_writes);
  g_test_add_func ("/editor/renames-and-deletes", test_renames_and_deletes);
  g_test_add_func ("/editor/cannot-save", test_cannot_save);
  status = g_test_run ();

  gtk_window_destroy (parent);
  g_object_unref (document);
  g_free (store_path);
  return status;
}
