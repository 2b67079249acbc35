#include "config.h"

#include "record/pc-record-fixture.h"

#include <glib/gstdio.h>

#include "app/pc-application.h"
#include "app/pc-window.h"
#include "app/record/pc-record-window.h"

static GtkApplication *application;

void
fixture_start (void)
{
  g_autofree char *folder = pc_test_path ("");

  g_assert_no_errno (g_chdir (folder));
  application = GTK_APPLICATION (pc_application_new ());
  g_assert_true (g_application_register (G_APPLICATION (application), NULL, NULL));
}

GtkApplication *
fixture_get_application (void)
{
  return application;
}

GtkWidget *
fixture_find_words (gpointer root, const char *words)
{
  GtkWidget *found = NULL;

  if (!gtk_widget_get_mapped (root))
    return NULL;
  if (GTK_IS_LABEL (root) && strstr (gtk_label_get_text (root), words) != NULL)
    return root;
  for (GtkWidget *child = gtk_widget_get_first_child (root); child != NULL && found == NULL;
       child = gtk_widget_get_next_sibling (child))
    found = fixture_find_words (child, words);
  return found;
}

GtkWidget *
fixture_wait_for_words (gpointer root, const char *words)
{
  for (gint64 since_us = g_get_monotonic_time (); fixture_find_words (root, words) == NULL;)
    pc_ui_wait_step (since_us, G_STRLOC, words);
  return fixture_find_words (root, words);
}

GtkWidget *
fixture_wait_for_id (gpointer root, const char *id)
{
  for (gint64 since_us = g_get_monotonic_time (); pc_ui_find_id (root, id) == NULL;)
    pc_ui_wait_step (since_us, G_STRLOC, id);
  return pc_ui_find_id (root, id);
}

void
fixture_choose (GtkWindow *window, const char *id, const char *title)
{
  AdwComboRow *row = ADW_COMBO_ROW (fixture_wait_for_id (window, id));
  GtkStringList *titles = GTK_STRING_LIST (adw_combo_row_get_model (row));
  guint position = 0;

  while (!g_str_equal (gtk_string_list_get_string (titles, position), title))
    position++;
  adw_combo_row_set_selected (row, position);
}

GtkWindow *
fixture_open_plan (void)
{
  GtkWindow *window;

  pc_record_window_present (application);
  window = gtk_application_get_windows (application)->data;
  pc_ui_show (window);
  fixture_wait_for_words (window, "perf record ");
  /* The window's own first choice depends on whether the machine has hardware counters. */
  fixture_choose (window, "preset_row", "Software Events");
  fixture_wait_for_words (window, "perf record -e cpu-clock ");
  return window;
}

void
fixture_fill (gpointer root, const char *id, const char *text)
{
  GtkWidget *entry = fixture_wait_for_id (root, id);

  pc_ui_click (entry);
  pc_ui_key ("ctrl+a");
  pc_ui_type (text);
  pc_ui_wait_for (g_str_equal (gtk_editable_get_text (GTK_EDITABLE (entry)), text));
}

void
fixture_record (GtkWindow *window)
{
  GtkWidget *button = fixture_wait_for_id (window, "record_button");

  pc_ui_wait_for (gtk_widget_is_sensitive (button));
  pc_ui_click (button);
}

static PcWindow *
find_chart (void)
{
  for (GList *link = gtk_application_get_windows (application); link != NULL; link = link->next)
    if (PC_IS_WINDOW (link->data) && pc_window_get_document (link->data) != NULL)
      return link->data;
  return NULL;
}

PcSession *
fixture_wait_for_chart (GtkWindow **window)
{
  pc_ui_wait_for (find_chart () != NULL);
  *window = GTK_WINDOW (find_chart ());
  return pc_document_get_session (pc_window_get_document (find_chart ()));
}

void
fixture_reset (void)
{
  GList *windows;

  while ((windows = gtk_application_get_windows (application)) != NULL)
    {
      gpointer window = windows->data;

      g_object_add_weak_pointer (window, &window);
      gtk_window_destroy (window);
      pc_ui_wait_for (g_atomic_pointer_get (&window) == NULL);
    }
  fake_reset ();
}
