#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-files.h"
#include "app/pc-name-button.h"
#include "app/pc-recent-list.h"
#include "app/pc-settings.h"

struct _PcRecentList
{
  AdwBin parent_instance;
  GtkListBox *list;
  GtkStringList *uris;
  guint max_files;
};

G_DEFINE_FINAL_TYPE (PcRecentList, pc_recent_list, ADW_TYPE_BIN)

static GtkWidget *
create_remove_button (GFile *file)
{
  GtkWidget *button = gtk_button_new_from_icon_name ("window-close-symbolic");

  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_add_css_class (button, "circular");
  pc_name_button (button, _("Remove from Recent Files"));
  g_signal_connect_data (button, "clicked", G_CALLBACK (pc_settings_remove_recent),
                         g_object_ref (file), (GClosureNotify) (GCallback) g_object_unref,
                         G_CONNECT_SWAPPED);
  return button;
}

static GtkWidget *
create_row (gpointer item, gpointer unused)
{
  g_autoptr (GFile) file = g_file_new_for_uri (gtk_string_object_get_string (item));
  g_autofree char *title = pc_file_get_title (file);
  g_autofree char *folder = pc_file_get_folder_title (file);
  g_autofree char *title_markup = g_markup_escape_text (title, -1);
  g_autofree char *folder_markup = g_markup_escape_text (folder, -1);
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", title_markup, "title-lines", 1,
                                 "subtitle", folder_markup, "subtitle-lines", 1, "activatable",
                                 TRUE, "tooltip-text", folder, NULL);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row), create_remove_button (file));
  return row;
}

static void
row_activated (PcRecentList *self, GtkListBoxRow *row)
{
  GtkWidget *popover = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_POPOVER);

  if (popover != NULL)
    gtk_popover_popdown (GTK_POPOVER (popover));
  gtk_widget_activate_action (
      GTK_WIDGET (self), "win.open-uri", "s",
      gtk_string_list_get_string (self->uris, gtk_list_box_row_get_index (row)));
}

static void
update (PcRecentList *self)
{
  g_auto (GStrv) uris = g_settings_get_strv (pc_settings_get (), "recent-files");

  for (guint i = g_strv_length (uris); i > self->max_files; i--)
    g_clear_pointer (&uris[i - 1], g_free);
  gtk_string_list_splice (self->uris, 0, g_list_model_get_n_items (G_LIST_MODEL (self->uris)),
                          (const char *const *) uris);
}

/* The list follows the settings only while it shows, since every open changes them. */
static void
pc_recent_list_map (GtkWidget *widget)
{
  g_signal_connect_swapped (pc_settings_get (), "changed::recent-files", G_CALLBACK (update),
                            widget);
  update (PC_RECENT_LIST (widget));
  GTK_WIDGET_CLASS (pc_recent_list_parent_class)->map (widget);
}

static void
pc_recent_list_unmap (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_data (pc_settings_get (), widget);
  GTK_WIDGET_CLASS (pc_recent_list_parent_class)->unmap (widget);
}

static void
pc_recent_list_class_init (PcRecentListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->map = pc_recent_list_map;
  widget_class->unmap = pc_recent_list_unmap;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-recent-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PcRecentList, list);
  gtk_widget_class_bind_template_child (widget_class, PcRecentList, uris);
  gtk_widget_class_bind_template_callback (widget_class, row_activated);
}

static void
pc_recent_list_init (PcRecentList *self)
{
  self->max_files = G_MAXUINT;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_list_box_bind_model (self->list, G_LIST_MODEL (self->uris), create_row, NULL, NULL);
}

void
pc_recent_list_set_max_files (PcRecentList *self, guint max_files)
{
  self->max_files = max_files;
}
