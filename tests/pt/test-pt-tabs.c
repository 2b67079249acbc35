/* The Power Events and Residency tabs, driven by keyboard and pointer. */

#include "config.h"

#include "app/pc-tab.h"
#include "app/power/pc-event-view.h"
#include "pc-pt-test.h"
#include "support/pc-test-ui.h"

typedef struct
{
  const PcTab *tab;
  PcDocument *document;
  PcViewport *viewport;
  GtkWindow *window;
  GtkWidget *widget;
} Fixture;

static void
set_up (Fixture *self, gconstpointer tab)
{
  g_autoptr (PcSession) session = pt_test_load_sleepers ();

  self->tab = tab;
  g_assert_true (self->tab->applies (session));
  self->document = pc_document_new (session);
  self->viewport = pc_document_get_viewport (self->document);
  self->widget = self->tab->create (self->document);
  self->window = g_object_new (GTK_TYPE_WINDOW, "default-width", 1000, "default-height", 300,
                               "child", self->widget, NULL);
  pc_ui_show (self->window);
}

/* Closes the window while the tab is at work. */
static void
tear_down (Fixture *self, gconstpointer tab)
{
  PcSession *session = pc_document_get_session (self->document);
  GWeakRef weak_session;
  gpointer alive;

  g_weak_ref_init (&weak_session, session);
  pc_viewport_set_selection (self->viewport, (PcRange){ PT_AT (1), PT_AT (2) });
  gtk_window_destroy (self->window);
  g_object_unref (self->document);
  pc_ui_wait_for ((alive = g_weak_ref_get (&weak_session)) == NULL
                  || (g_object_unref (alive), FALSE));
}

static gboolean
table_holds (Fixture *self, const char *part)
{
  g_autofree char *text = self->tab->copy_table (self->widget);

  return text != NULL && strstr (text, part) != NULL;
}

static gboolean
is_selected (Fixture *self, guint position)
{
  GtkWidget *table = pc_ui_find_type (self->widget, GTK_TYPE_COLUMN_VIEW);

  return gtk_selection_model_is_selected (gtk_column_view_get_model (GTK_COLUMN_VIEW (table)),
                                          position);
}

static gboolean
clipboard_holds (Fixture *self, const char *part)
{
  GdkContentProvider *content = gdk_clipboard_get_content (gtk_widget_get_clipboard (self->widget));
  g_auto (GValue) value = G_VALUE_INIT;

  g_value_init (&value, G_TYPE_STRING);
  return content != NULL && gdk_content_provider_get_value (content, &value, NULL)
         && strstr (g_value_get_string (&value), part) != NULL;
}

/* FALSE while the rows are not yet laid out. */
static gboolean
click_row (Fixture *self)
{
  gint32 cpu;
  gint64 before_ns = pc_viewport_get_pick (self->viewport, &cpu);

  pc_ui_click (pc_ui_find_type (self->widget, GTK_TYPE_COLUMN_VIEW));
  return pc_viewport_get_pick (self->viewport, &cpu) != before_ns;
}

static void
test_events_filter (Fixture *self, gconstpointer tab)
{
  pc_ui_wait_for (pc_ui_find_text (self->widget, "18 events") != NULL);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (pc_ui_find_id (self->widget, "kinds")), 1);
  pc_ui_wait_for (pc_ui_find_text (self->widget, "4 events") != NULL);
  pc_viewport_set_selection (self->viewport, (PcRange){ PT_AT (10), PT_AT (100) });
  pc_ui_wait_for (pc_ui_find_text (self->widget, "3 events in the selection") != NULL);

  pc_ui_click (pc_ui_find_id (self->widget, "search"));
  pc_ui_type ("3000");
  pc_ui_wait_for (pc_ui_find_text (self->widget, "1 event in the selection") != NULL);
  g_assert_true (
      table_holds (self, "\t0\tzebra (70)\tFrequency (cbr)\t3000 MHz · ratio 30 · 150 % of"));
  pc_ui_type ("x");
  pc_ui_wait_for (pc_ui_find_text (self->widget, "No event matches the search.") != NULL);
}

static void
test_events_link (Fixture *self, gconstpointer tab)
{
  gint32 cpu;

  pc_ui_wait_for (pc_ui_find_text (self->widget, "18 events") != NULL);
  pc_viewport_pick (self->viewport, PT_AT (72), 1);
  pc_ui_wait_for (is_selected (self, 17));

  pc_ui_click (pc_ui_find_text (self->widget, "Time"));
  pc_ui_wait_for (is_selected (self, 0));

  pc_viewport_set_visible (self->viewport, (PcRange){ PT_AT (90), PT_AT (95) });
  pc_ui_screenshot (self->window, "power-events");
  pc_ui_wait_for (click_row (self));
  pc_ui_key ("End");
  pc_ui_wait_for (pc_viewport_get_pick (self->viewport, &cpu) == PT_AT (0));
  g_assert_cmpint (cpu, ==, 0);
  g_assert_cmpint (pc_viewport_get_visible (self->viewport).start_ns, ==, PT_AT (0));

  pc_ui_key ("ctrl+c");
  pc_ui_wait_for (clipboard_holds (self, "Sync (psb)"));
  g_assert_false (clipboard_holds (self, "Hello"));
  pc_ui_key ("ctrl+a");
  pc_ui_key ("ctrl+c");
  pc_ui_wait_for (clipboard_holds (self, "Hello"));
}

static void
test_residency (Fixture *self, gconstpointer tab)
{
  pc_ui_wait_for (table_holds (self, "CPU\tC0\tC1\tC1E\tC6\tUnknown"));
  g_assert_true (table_holds (self, "CPU 0\t60.0 %\t5.0 %\t0.0 %\t35.0 %\t"));
  g_assert_true (table_holds (self, "interrupt\t2\t66.7 %"));

  pc_viewport_set_selection (self->viewport, (PcRange){ PT_AT (50), PT_AT (70) });
  pc_ui_wait_for (table_holds (self, "CPU 0\t50.0 %\t0.0 %\t0.0 %\t50.0 %\t0.0 %"));
  gtk_drop_down_set_selected (GTK_DROP_DOWN (pc_ui_find_id (self->widget, "measure")), 2);
  pc_ui_wait_for (table_holds (self, "CPU 0\t0\t0\t0\t1\t"));
  g_assert_true (table_holds (self, "3000 MHz\t10.0 µs\t100 %"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add ("/pt/tabs/events-filter", Fixture, &pc_power_events_tab, set_up, test_events_filter,
              tear_down);
  g_test_add ("/pt/tabs/events-link", Fixture, &pc_power_events_tab, set_up, test_events_link,
              tear_down);
  g_test_add ("/pt/tabs/residency", Fixture, &pc_residency_tab, set_up, test_residency, tear_down);
  return g_test_run ();
}
