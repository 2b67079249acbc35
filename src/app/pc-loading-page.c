#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-files.h"
#include "app/pc-loading-page.h"

#define POLL_MS 50

struct _PcLoadingPage
{
  AdwBin parent_instance;
  AdwStatusPage *status;
  GtkProgressBar *progress;

  PcLoader *loader;
  guint poll_id;
};

G_DEFINE_FINAL_TYPE (PcLoadingPage, pc_loading_page, ADW_TYPE_BIN)

/* Progress stays 0 while a pipe is read, since its length is unknown. */
static gboolean
poll_progress (gpointer user_data)
{
  PcLoadingPage *self = user_data;
  double fraction = pc_loader_get_progress (self->loader);

  if (fraction > 0)
    gtk_progress_bar_set_fraction (self->progress, fraction);
  else
    gtk_progress_bar_pulse (self->progress);
  return G_SOURCE_CONTINUE;
}

static void
pc_loading_page_dispose (GObject *object)
{
  pc_loading_page_watch (PC_LOADING_PAGE (object), NULL, NULL);
  G_OBJECT_CLASS (pc_loading_page_parent_class)->dispose (object);
}

static void
pc_loading_page_class_init (PcLoadingPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_loading_page_dispose;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-loading-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PcLoadingPage, status);
  gtk_widget_class_bind_template_child (widget_class, PcLoadingPage, progress);
}

static void
pc_loading_page_init (PcLoadingPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pc_loading_page_watch (PcLoadingPage *self, PcLoader *loader, GFile *file)
{
  g_autofree char *name = NULL;
  g_autofree char *markup = NULL;

  g_clear_handle_id (&self->poll_id, g_source_remove);
  g_set_object (&self->loader, loader);
  if (loader == NULL)
    return;

  name = pc_file_get_title (file);
  markup = g_markup_escape_text (name, -1);
  adw_status_page_set_description (self->status, markup);
  gtk_progress_bar_set_fraction (self->progress, 0);
  self->poll_id = g_timeout_add (POLL_MS, poll_progress, self);
}
