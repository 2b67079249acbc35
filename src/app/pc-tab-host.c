#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-tab-host.h"

static const PcTab *const tabs[] = {
  &pc_selection_tab,    &pc_power_events_tab, &pc_residency_tab,
  &pc_counter_sets_tab, &pc_recording_tab,
};

struct _PcTabHost
{
  AdwBin parent_instance;
  GtkNotebook *notebook;

  PcDocument *document;
  GtkWidget *pages[G_N_ELEMENTS (tabs)]; /* NULL where a tab does not apply */
};

G_DEFINE_FINAL_TYPE (PcTabHost, pc_tab_host, ADW_TYPE_BIN)

/* A reload can bring another kind of recording. */
static void
update_pages (PcTabHost *self)
{
  PcSession *recording = pc_document_get_recording (self->document);
  int position = 0;

  for (guint i = 0; i < G_N_ELEMENTS (tabs); i++)
    {
      gboolean applies = tabs[i]->applies (recording);

      if (applies && self->pages[i] == NULL)
        {
          self->pages[i] = tabs[i]->create (self->document);
          gtk_notebook_insert_page (self->notebook, self->pages[i],
                                    gtk_label_new (_(tabs[i]->title)), position);
        }
      else if (!applies && self->pages[i] != NULL)
        {
          self->pages[i] = NULL;
          gtk_notebook_remove_page (self->notebook, position);
        }
      if (applies)
        position++;
    }
}

static void
pc_tab_host_dispose (GObject *object)
{
  PcTabHost *self = PC_TAB_HOST (object);

  G_OBJECT_CLASS (pc_tab_host_parent_class)->dispose (object);
  g_clear_object (&self->document);
}

static void
pc_tab_host_class_init (PcTabHostClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_tab_host_dispose;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-tab-host.ui");
  gtk_widget_class_bind_template_child (widget_class, PcTabHost, notebook);
}

static void
pc_tab_host_init (PcTabHost *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pc_tab_host_set_document (PcTabHost *self, PcDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "notify::session", G_CALLBACK (update_pages), self,
                           G_CONNECT_SWAPPED);
  update_pages (self);
}

void
pc_tab_host_show_tab (PcTabHost *self, const PcTab *tab)
{
  for (guint i = 0; i < G_N_ELEMENTS (tabs); i++)
    if (tabs[i] == tab && self->pages[i] != NULL)
      gtk_notebook_set_current_page (self->notebook,
                                     gtk_notebook_page_num (self->notebook, self->pages[i]));
}

char *
pc_tab_host_copy_table (PcTabHost *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (tabs); i++)
    if (self->pages[i] != NULL && gtk_widget_get_mapped (self->pages[i])
        && tabs[i]->copy_table != NULL)
      return tabs[i]->copy_table (self->pages[i]);
  return NULL;
}
