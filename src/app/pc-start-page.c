#include "config.h"

#include "app/pc-folders.h"
#include "app/pc-recent-list.h"
#include "app/pc-start-page.h"

/* As many as there are examples beside them. The Open menu has all. */
#define MAX_RECENT_FILES 4

struct _PcStartPage
{
  AdwBin parent_instance;
  GtkImage *icon;
  PcRecentList *recent;
};

G_DEFINE_FINAL_TYPE (PcStartPage, pc_start_page, ADW_TYPE_BIN)

/* Each row is named after its file. */
static void
example_activated (PcStartPage *self, GtkWidget *row)
{
  g_autofree char *folder = pc_folders_get_examples ();
  g_autoptr (GFile) file = g_file_new_build_filename (folder, gtk_widget_get_name (row), NULL);
  g_autofree char *uri = g_file_get_uri (file);

  gtk_widget_activate_action (GTK_WIDGET (self), "win.open-uri", "s", uri);
}

static void
pc_start_page_class_init (PcStartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PC_TYPE_RECENT_LIST);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-start-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PcStartPage, icon);
  gtk_widget_class_bind_template_child (widget_class, PcStartPage, recent);
  gtk_widget_class_bind_template_callback (widget_class, example_activated);
}

static void
pc_start_page_init (PcStartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_image_set_from_icon_name (self->icon, PC_APP_ID);
  pc_recent_list_set_max_files (self->recent, MAX_RECENT_FILES);
}
