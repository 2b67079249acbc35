#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-chip-bar.h"
#include "app/pc-document-view.h"
#include "app/pc-filter-buttons.h"
#include "app/pc-settings.h"
#include "app/pc-tab-host.h"
#include "app/pc-sidebar.h"
#include "app/timeline/pc-timeline.h"

/* Whatever was remembered, the chart keeps this share of a small window's height. */
#define MIN_CHART_SHARE 0.6

/* And the track list gives way until the chart is this wide. */
#define MIN_CHART_WIDTH 600

struct _PcDocumentView
{
  AdwBin parent_instance;
  GtkWidget *notice;
  GtkLabel *notice_label;
  GtkPaned *side_paned;
  GtkPaned *tabs_paned;
  PcSidebar *sidebar;
  PcChipBar *chip_bar;
  AdwBin *chart;
  PcTabHost *tab_host;

  PcDocument *document;
  GWeakRef noticed; /* the recording that the notice is about */
  gboolean tabs_placed;
  gboolean sidebar_placed;
};

G_DEFINE_FINAL_TYPE (PcDocumentView, pc_document_view, ADW_TYPE_BIN)

static void
update_notice (PcDocumentView *self)
{
  g_autoptr (PcSession) noticed = g_weak_ref_get (&self->noticed);
  PcSession *recording = pc_document_get_recording (self->document);
  GPtrArray *problems = pc_session_get_dataset (recording)->problems;
  const PcProblem *first;
  g_autofree char *text = NULL;

  if (noticed == recording)
    return;
  g_weak_ref_set (&self->noticed, recording);
  gtk_widget_set_visible (self->notice, problems->len > 0);
  if (problems->len == 0)
    return;

  first = problems->pdata[0];
  if (problems->len > 1)
    /* Translators: %s is a sentence about the first of the problems. */
    text =
        g_strdup_printf (ngettext ("%u problem: %s", "%u problems. The first: %s", problems->len),
                         problems->len, first->message);
  gtk_label_set_text (self->notice_label, text != NULL ? text : first->message);
}

static void
details_clicked (PcDocumentView *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->tab_host), TRUE);
  pc_tab_host_show_tab (self->tab_host, &pc_recording_tab);
}

static void
dismiss_clicked (PcDocumentView *self)
{
  gtk_widget_set_visible (self->notice, FALSE);
}

/* A GtkPaned counts from the top, so the tabs' height can be set only once its own is known. */
static void
place_tabs (PcDocumentView *self)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self->tabs_paned));
  int tabs_height = g_settings_get_int (pc_settings_get (), "tabs-height");

  if (self->tabs_placed || height == 0 || !gtk_widget_get_visible (GTK_WIDGET (self->tab_host)))
    return;
  self->tabs_placed = TRUE;
  gtk_paned_set_position (self->tabs_paned, MAX (height - tabs_height, height * MIN_CHART_SHARE));
}

static void
place_sidebar (PcDocumentView *self)
{
  int width = gtk_widget_get_width (GTK_WIDGET (self->side_paned));

  if (self->sidebar_placed || width == 0)
    return;
  self->sidebar_placed = TRUE;
  gtk_paned_set_position (self->side_paned, CLAMP (width - MIN_CHART_WIDTH, 0,
                                                   gtk_paned_get_position (self->side_paned)));
}

static void
pc_document_view_dispose (GObject *object)
{
  G_OBJECT_CLASS (pc_document_view_parent_class)->dispose (object);
  g_weak_ref_set (&PC_DOCUMENT_VIEW (object)->noticed, NULL);
  g_clear_object (&PC_DOCUMENT_VIEW (object)->document);
}

static void
pc_document_view_class_init (PcDocumentViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_document_view_dispose;
  g_type_ensure (PC_TYPE_CHIP_BAR);
  g_type_ensure (PC_TYPE_TAB_HOST);
  g_type_ensure (PC_TYPE_SIDEBAR);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-document-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PcDocumentView, notice);
  gtk_widget_class_bind_template_child (widget_class, PcDocumentView, notice_label);
  gtk_widget_class_bind_template_child (widget_class, PcDocumentView, side_paned);
  gtk_widget_class_bind_template_child (widget_class, PcDocumentView, tabs_paned);
  gtk_widget_class_bind_template_child (widget_class, PcDocumentView, sidebar);
  gtk_widget_class_bind_template_child (widget_class, PcDocumentView, chip_bar);
  gtk_widget_class_bind_template_child (widget_class, PcDocumentView, chart);
  gtk_widget_class_bind_template_child (widget_class, PcDocumentView, tab_host);
  gtk_widget_class_bind_template_callback (widget_class, details_clicked);
  gtk_widget_class_bind_template_callback (widget_class, dismiss_clicked);
  gtk_widget_class_bind_template_callback (widget_class, place_tabs);
  gtk_widget_class_bind_template_callback (widget_class, place_sidebar);
}

static void
pc_document_view_init (PcDocumentView *self)
{
  GSettings *settings = pc_settings_get ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_paned_set_position (self->side_paned, g_settings_get_int (settings, "sidebar-width"));
  gtk_widget_set_visible (GTK_WIDGET (self->sidebar),
                          g_settings_get_boolean (settings, "sidebar-visible"));
  gtk_widget_set_visible (GTK_WIDGET (self->tab_host),
                          g_settings_get_boolean (settings, "tabs-visible"));
}

void
pc_document_view_add_actions (PcDocumentView *self, GActionMap *map)
{
  g_autoptr (GPropertyAction) sidebar =
      g_property_action_new ("show-sidebar", self->sidebar, "visible");
  g_autoptr (GPropertyAction) tabs = g_property_action_new ("show-tabs", self->tab_host, "visible");

  g_action_map_add_action (map, G_ACTION (sidebar));
  g_action_map_add_action (map, G_ACTION (tabs));
}

void
pc_document_view_set_document (PcDocumentView *self, PcDocument *document)
{
  GtkWidget *timeline = pc_timeline_new (document);

  self->document = g_object_ref (document);
  pc_timeline_set_toolbar_child (PC_TIMELINE (timeline), pc_filter_buttons_new (document));
  adw_bin_set_child (self->chart, timeline);
  pc_sidebar_set_document (self->sidebar, document);
  pc_chip_bar_set_document (self->chip_bar, document);
  pc_tab_host_set_document (self->tab_host, document);
  g_signal_connect_object (document, "notify::session", G_CALLBACK (update_notice), self,
                           G_CONNECT_SWAPPED);
  update_notice (self);
}

void
pc_document_view_focus_chart (PcDocumentView *self)
{
  gtk_widget_grab_focus (adw_bin_get_child (self->chart));
}

void
pc_document_view_focus_search (PcDocumentView *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self->sidebar), TRUE);
  pc_sidebar_focus_search (self->sidebar);
}

void
pc_document_view_save_state (PcDocumentView *self)
{
  GSettings *settings = pc_settings_get ();
  gboolean tabs_visible = gtk_widget_get_visible (GTK_WIDGET (self->tab_host));

  g_settings_set_int (settings, "sidebar-width", gtk_paned_get_position (self->side_paned));
  g_settings_set_boolean (settings, "sidebar-visible",
                          gtk_widget_get_visible (GTK_WIDGET (self->sidebar)));
  g_settings_set_boolean (settings, "tabs-visible", tabs_visible);
  if (tabs_visible && self->tabs_placed)
    g_settings_set_int (settings, "tabs-height",
                        gtk_widget_get_height (GTK_WIDGET (self->tabs_paned))
                            - gtk_paned_get_position (self->tabs_paned));
}

char *
pc_document_view_copy_table (PcDocumentView *self)
{
  return pc_tab_host_copy_table (self->tab_host);
}
