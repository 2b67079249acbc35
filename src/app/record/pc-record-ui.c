#include "config.h"

#include "app/record/pc-record-ui.h"

#include "app/pc-message-box.h"
#include "record/pc-advice.h"

#define PACE_MS 20

guint
pc_record_ui_add_paced (GSourceFunc step, gpointer data)
{
  return g_timeout_add_full (G_PRIORITY_DEFAULT_IDLE, PACE_MS, step, data, NULL);
}

guint
pc_record_ui_add_signal (gpointer klass, const char *name, gboolean with_text)
{
  return g_signal_new (name, G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                       G_TYPE_NONE, with_text ? 1 : 0, G_TYPE_STRING);
}

void
pc_record_ui_show_advice (GtkBox *box, GPtrArray *advice, gboolean keep)
{
  static const GtkMessageType types[] = { GTK_MESSAGE_ERROR, GTK_MESSAGE_WARNING,
                                          GTK_MESSAGE_INFO };
  const guint max_shown = 20; /* a long list of events can earn one each */
  GtkWidget *child;

  while (!keep && (child = gtk_widget_get_first_child (GTK_WIDGET (box))) != NULL)
    gtk_box_remove (box, child);
  for (guint i = 0; advice != NULL && i < MIN (advice->len, max_shown); i++)
    {
      const PcAdvice *each = advice->pdata[i];
      /* A field that is still empty is no mistake. */
      GtkMessageType type =
          g_str_equal (each->kind, "incomplete") ? GTK_MESSAGE_INFO : types[each->level];

      gtk_box_append (box, pc_message_box_new (type, each->message, each->remedy));
    }
  gtk_widget_set_visible (GTK_WIDGET (box), gtk_widget_get_first_child (GTK_WIDGET (box)) != NULL);
}

void
pc_record_ui_set_label (GtkLabel *label, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);

  gtk_label_set_text (label, valid);
  gtk_widget_set_visible (GTK_WIDGET (label), *valid != '\0');
}

GtkWidget *
pc_record_ui_new_row (const char *title, const char *subtitle, GtkWidget *control)
{
  g_autofree char *valid = g_utf8_make_valid (subtitle, -1);
  AdwActionRow *row = ADW_ACTION_ROW (adw_action_row_new ());

  adw_preferences_row_set_use_markup (ADW_PREFERENCES_ROW (row), FALSE);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
  adw_action_row_set_subtitle (row, valid);
  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  gtk_accessible_update_property (GTK_ACCESSIBLE (control), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  -1);
  if (GTK_IS_CHECK_BUTTON (control))
    adw_action_row_add_prefix (row, control);
  else
    adw_action_row_add_suffix (row, control);
  if (!GTK_IS_SPIN_BUTTON (control))
    adw_action_row_set_activatable_widget (row, control);
  return GTK_WIDGET (row);
}

static void
toast_activated (AdwToastOverlay *toasts, GVariant *text)
{
  g_autofree char *markup = g_markup_escape_text (g_variant_get_string (text, NULL), -1);

  adw_toast_overlay_add_toast (toasts, adw_toast_new (markup));
}

void
pc_record_ui_add_toasts (GtkWindow *window, AdwToastOverlay *toasts)
{
  g_autoptr (GSimpleAction) action = g_simple_action_new ("toast", G_VARIANT_TYPE_STRING);

  g_signal_connect_object (action, "activate", G_CALLBACK (toast_activated), toasts,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (window), G_ACTION (action));
}
