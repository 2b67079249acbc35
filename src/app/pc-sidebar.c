#include "config.h"

#include <glib/gi18n.h>

#include "app/analysis/pc-formula-editor.h"
#include "app/pc-check-list.h"
#include "app/pc-sidebar-row.h"
#include "app/pc-sidebar.h"

struct _PcSidebar
{
  GtkBox parent_instance;
  GtkEditable *search;
  GtkStack *stack;
  GtkListView *list;
  GtkNoSelection *selection;

  PcDocument *document;
  PcTrackOutline *outline;
  GHashTable *rows; /* PcOutlineLine → the PcSidebarRow that shows it */
};

G_DEFINE_FINAL_TYPE (PcSidebar, pc_sidebar, GTK_TYPE_BOX)

static void
setup_row (PcSidebar *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, pc_sidebar_row_new (self->document));
}

static void
bind_row (PcSidebar *self, GtkListItem *item)
{
  PcSidebarRow *row = PC_SIDEBAR_ROW (gtk_list_item_get_child (item));

  pc_sidebar_row_set_line (row, gtk_list_item_get_item (item));
  g_hash_table_insert (self->rows, gtk_list_item_get_item (item), row);
}

static void
unbind_row (PcSidebar *self, GtkListItem *item)
{
  PcSidebarRow *row = PC_SIDEBAR_ROW (gtk_list_item_get_child (item));

  pc_sidebar_row_set_line (row, NULL);
  if (g_hash_table_lookup (self->rows, gtk_list_item_get_item (item)) == row)
    g_hash_table_remove (self->rows, gtk_list_item_get_item (item));
}

static void
line_activated (PcSidebar *self, guint position)
{
  g_autoptr (PcOutlineLine) line = g_list_model_get_item (G_LIST_MODEL (self->outline), position);

  if (line->kind == PC_LINE_GROUP || line->kind == PC_LINE_BLANKS)
    pc_track_outline_toggle (self->outline, line);
  else if (g_hash_table_contains (self->rows, line))
    pc_sidebar_row_activate (g_hash_table_lookup (self->rows, line));
}

static void
update_page (PcSidebar *self)
{
  const char *page = "list";

  if (g_list_model_get_n_items (G_LIST_MODEL (self->outline)) == 0)
    page = *gtk_editable_get_text (self->search) != '\0' ? "no-match" : "no-tracks";
  gtk_stack_set_visible_child_name (self->stack, page);
}

static void
search_changed (PcSidebar *self)
{
  if (self->outline == NULL)
    return;
  pc_track_outline_search (self->outline, gtk_editable_get_text (self->search));
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->list)), 0);
  update_page (self);
}

/* Enter acts on the first match, which follows its group's line. */
static void
search_activated (PcSidebar *self)
{
  search_changed (self);
  if (*gtk_editable_get_text (self->search) != '\0'
      && g_list_model_get_n_items (G_LIST_MODEL (self->outline)) > 1)
    line_activated (self, 1);
}

static void
search_stopped (PcSidebar *self)
{
  gtk_editable_set_text (self->search, "");
}

static void
add_clicked (PcSidebar *self)
{
  pc_formula_editor_present (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), self->document,
                             NULL);
}

static void
pc_sidebar_dispose (GObject *object)
{
  PcSidebar *self = PC_SIDEBAR (object);

  G_OBJECT_CLASS (pc_sidebar_parent_class)->dispose (object);
  g_clear_object (&self->outline);
  g_clear_object (&self->document);
}

static void
pc_sidebar_finalize (GObject *object)
{
  g_hash_table_unref (PC_SIDEBAR (object)->rows);
  G_OBJECT_CLASS (pc_sidebar_parent_class)->finalize (object);
}

static void
pc_sidebar_class_init (PcSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_sidebar_dispose;
  G_OBJECT_CLASS (klass)->finalize = pc_sidebar_finalize;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, PcSidebar, search);
  gtk_widget_class_bind_template_child (widget_class, PcSidebar, stack);
  gtk_widget_class_bind_template_child (widget_class, PcSidebar, list);
  gtk_widget_class_bind_template_child (widget_class, PcSidebar, selection);
  gtk_widget_class_bind_template_callback (widget_class, setup_row);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  gtk_widget_class_bind_template_callback (widget_class, unbind_row);
  gtk_widget_class_bind_template_callback (widget_class, line_activated);
  gtk_widget_class_bind_template_callback (widget_class, search_changed);
  gtk_widget_class_bind_template_callback (widget_class, search_activated);
  gtk_widget_class_bind_template_callback (widget_class, search_stopped);
  gtk_widget_class_bind_template_callback (widget_class, add_clicked);
}

static void
pc_sidebar_init (PcSidebar *self)
{
  self->rows = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  pc_check_list_add_keys (self->list, GTK_WIDGET (self->search));
}

void
pc_sidebar_set_document (PcSidebar *self, PcDocument *document)
{
  self->document = g_object_ref (document);
  self->outline = pc_track_outline_new (document);
  g_signal_connect_object (self->outline, "items-changed", G_CALLBACK (update_page), self,
                           G_CONNECT_SWAPPED);
  gtk_no_selection_set_model (self->selection, G_LIST_MODEL (self->outline));
  update_page (self);
}

void
pc_sidebar_focus_search (PcSidebar *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->search));
}
