/* The window tests are only as good as the input that pc-test-ui delivers. */

#include "config.h"

#include "support/pc-test-ui.h"

static const char layout[] =
    "<interface><object class='GtkWindow' id='window'><child><object class='GtkBox'>"
    "<child><object class='GtkEntry' id='entry'/></child>"
    "<child><object class='GtkDrawingArea' id='area'>"
    "  <property name='content-width'>401</property></object></child>"
    "<child><object class='GtkMenuButton'><property name='tooltip-text'>Menu</property>"
    "  <property name='popover'><object class='GtkPopover' id='popover'><child>"
    "    <object class='GtkCheckButton' id='check'><property name='label'>Check</property>"
    "    </object></child></object></property></object></child>"
    "</object></child></object></interface>";

typedef struct
{
  GtkBuilder *builder;
  GtkWidget *window;
} Fixture;

static void
set_up (Fixture *self, gconstpointer data)
{
  self->builder = gtk_builder_new_from_string (layout, -1);
  self->window = GTK_WIDGET (gtk_builder_get_object (self->builder, "window"));
  pc_ui_show (GTK_WINDOW (self->window));
}

static void
tear_down (Fixture *self, gconstpointer data)
{
  gtk_window_destroy (GTK_WINDOW (self->window));
  g_object_unref (self->builder);
}

static void
note_press (GString *log, int n_presses)
{
  g_string_append_printf (log, "%d ", n_presses);
}

static void
note_offset (GString *log, double x, double y)
{
  g_string_printf (log, "%.0f,%.0f", x, y);
}

static void
test_pointer (Fixture *self, gconstpointer data)
{
  GtkWidget *area = pc_ui_find_id (self->window, "area");
  GtkGesture *click = gtk_gesture_click_new ();
  GtkGesture *drag = gtk_gesture_drag_new ();
  g_autoptr (GString) presses = g_string_new (NULL);
  g_autoptr (GString) offset = g_string_new (NULL);

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (note_press), presses);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (note_offset), offset);
  gtk_widget_add_controller (area, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (area, GTK_EVENT_CONTROLLER (drag));

  pc_ui_click (area);
  pc_ui_click (area);
  pc_ui_double_click (area);
  g_assert_cmpstr (presses->str, ==, "1 1 1 2 ");

  pc_ui_drag (area, 1, 0.25, 0.75, 0.5);
  g_assert_cmpstr (offset->str, ==, "200,0");
}

static void
test_popover (Fixture *self, gconstpointer data)
{
  GtkCheckButton *check = GTK_CHECK_BUTTON (gtk_builder_get_object (self->builder, "check"));

  g_assert_null (pc_ui_find_text (self->window, "Check"));
  pc_ui_click (pc_ui_find_text (self->window, "Menu"));
  pc_ui_click (pc_ui_find_text (self->window, "Check"));
  g_assert_true (gtk_check_button_get_active (check));
  pc_ui_key ("space");
  pc_ui_wait_for (!gtk_check_button_get_active (check));
  pc_ui_screenshot (GTK_WINDOW (self->window), "popover");
  pc_ui_key ("Escape");
  g_assert_null (pc_ui_find_id (self->window, "popover"));
}

static void
test_dialog (Fixture *self, gconstpointer data)
{
  GtkWidget *entry = pc_ui_find_type (self->window, GTK_TYPE_ENTRY);
  GtkWidget *dialog = adw_message_dialog_new (GTK_WINDOW (self->window), "Question", NULL);
  GtkWidget *answer = gtk_entry_new ();

  pc_ui_click (entry);
  pc_ui_type ("-a");

  adw_message_dialog_add_response (ADW_MESSAGE_DIALOG (dialog), "close", "Close");
  adw_message_dialog_set_extra_child (ADW_MESSAGE_DIALOG (dialog), answer);
  gtk_window_present (GTK_WINDOW (dialog));
  pc_ui_wait_for (pc_ui_front_window () == GTK_WINDOW (dialog));
  pc_ui_click (answer);
  pc_ui_type ("{B}");
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (answer)), ==, "{B}");
  pc_ui_click (pc_ui_find_text (dialog, "Close"));

  pc_ui_key ("End");
  pc_ui_type ("c");
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (entry)), ==, "-ac");
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add ("/ui/pointer", Fixture, NULL, set_up, test_pointer, tear_down);
  g_test_add ("/ui/popover", Fixture, NULL, set_up, test_popover, tear_down);
  g_test_add ("/ui/dialog", Fixture, NULL, set_up, test_dialog, tear_down);
  return g_test_run ();
}
