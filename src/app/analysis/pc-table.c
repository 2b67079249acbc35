#include "config.h"

#include "app/analysis/pc-table.h"

#include <glib/gi18n.h>

#include "app/analysis/pc-table-rows.h"
#include "export/pc-export.h"

/* Text shrinks to this before the table scrolls sideways. */
#define MIN_TEXT_CHARS 11

#define MAX_ROWS_SORTED_AT_ONCE 1000

/* More would stall the window. */
#define MAX_ROWS_COPIED 10000

typedef struct
{
  PcTable *table;
  GtkColumnViewColumn *view;
  guint index;
  guint n_chars;
  gboolean is_number;
  GHashTable *cells; /* the GtkListItem that are bound */
} Column;

typedef struct
{
  PcTableRows *rows;
  PcTableSort sort;
} Sorting;

struct _PcTable
{
  AdwBin parent_instance;
  GtkColumnView *view;
  GtkLabel *empty;

  PcPositions *positions;
  GPtrArray *columns; /* Column */
  gboolean activatable;

  PcTableRows *rows; /* on show; NULL at first */
  guint *order;

  PcTableRows *newest;
  PcTableSort sort;
  gboolean sorting;
  gboolean sort_again;
};

G_DEFINE_FINAL_TYPE (PcTable, pc_table, ADW_TYPE_BIN)

static guint row_activated_signal;

static void sort_newest (PcTable *self);

static char *
get_text (const Column *column, guint position, gboolean exact)
{
  const PcTableRows *rows = column->table->rows;

  if (rows == NULL || position >= rows->n_rows)
    return NULL;
  return rows->source->get_text (rows->data, column->table->order[position], column->index, exact);
}

static void
fill_cell (gpointer item, gpointer unused, gpointer data)
{
  const Column *column = data;
  GtkInscription *cell = GTK_INSCRIPTION (gtk_list_item_get_child (item));
  g_autofree char *text = get_text (column, gtk_list_item_get_position (item), FALSE);
  guint n_chars = text != NULL ? g_utf8_strlen (text, -1) : 0;

  gtk_inscription_set_text (cell, text);

  /* A number is never cut short. Its column only grows, so that it keeps still during a drag. A
   * decimal point or a space is narrower than a digit, which saves a character. */
  if (column->is_number && n_chars > gtk_inscription_get_min_chars (cell) + 1)
    gtk_inscription_set_min_chars (cell, n_chars - 1);
}

static gboolean
on_query_tooltip (GtkWidget *cell, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip,
                  GtkListItem *item)
{
  g_autofree char *text = get_text (g_object_get_data (G_OBJECT (item), "column"),
                                    gtk_list_item_get_position (item), TRUE);

  gtk_tooltip_set_text (tooltip, text);
  return text != NULL;
}

static void
on_setup (Column *column, GtkListItem *item)
{
  GtkWidget *cell = gtk_inscription_new (NULL);

  g_object_set (cell, "min-chars", MIN (column->n_chars, MIN_TEXT_CHARS), "nat-chars",
                column->n_chars, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "xalign",
                column->is_number ? 1.0 : 0.0, "has-tooltip", TRUE, NULL);
  if (column->is_number)
    gtk_widget_add_css_class (cell, "numeric");
  g_object_set_data (G_OBJECT (item), "column", column);
  g_signal_connect_object (cell, "query-tooltip", G_CALLBACK (on_query_tooltip), item, 0);
  gtk_list_item_set_child (item, cell);
}

static void
on_bind (Column *column, GtkListItem *item)
{
  g_hash_table_add (column->cells, item);
  fill_cell (item, NULL, column);
}

static void
on_unbind (Column *column, GtkListItem *item)
{
  g_hash_table_remove (column->cells, item);
}

static void
on_activate (PcTable *self, guint position)
{
  if (self->activatable && self->rows != NULL && position < self->rows->n_rows)
    g_signal_emit (self, row_activated_signal, 0, self->order[position]);
}

/* Takes over `order`. */
static void
show_rows (PcTable *self, PcTableRows *rows, guint *order)
{
  pc_table_rows_ref (rows);
  g_clear_pointer (&self->rows, pc_table_rows_unref);
  g_free (self->order);
  self->rows = rows;
  self->order = order;

  pc_positions_set_length (self->positions, rows->n_rows);
  gtk_widget_set_visible (GTK_WIDGET (self->empty), rows->n_rows == 0);
  for (guint i = 0; i < self->columns->len; i++)
    {
      Column *column = self->columns->pdata[i];

      g_hash_table_foreach (column->cells, fill_cell, column);
    }
}

static void
sorting_free (gpointer data)
{
  Sorting *sorting = data;

  pc_table_rows_unref (sorting->rows);
  g_free (sorting);
}

static void
sort_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  Sorting *sorting = data;

  g_task_return_pointer (task, pc_table_rows_sort (sorting->rows, sorting->sort), g_free);
}

/* `table` is a reference. The task has none, as it may be freed on another thread. */
static void
on_sorted (GObject *source, GAsyncResult *result, gpointer table)
{
  g_autoptr (PcTable) self = table;
  Sorting *sorting = g_task_get_task_data (G_TASK (result));

  self->sorting = FALSE;
  if (self->view == NULL)
    return;
  show_rows (self, sorting->rows, g_task_propagate_pointer (G_TASK (result), NULL));
  if (self->sort_again)
    sort_newest (self);
}

static void
sort_newest (PcTable *self)
{
  g_autoptr (GTask) task = NULL;
  Sorting *sorting;

  self->sort_again = self->sorting;
  if (self->sorting || self->newest == NULL)
    return;
  if (self->newest->n_rows <= MAX_ROWS_SORTED_AT_ONCE)
    {
      show_rows (self, self->newest, pc_table_rows_sort (self->newest, self->sort));
      return;
    }

  self->sorting = TRUE;
  sorting = g_new (Sorting, 1);
  *sorting = (Sorting){ pc_table_rows_ref (self->newest), self->sort };
  task = g_task_new (NULL, NULL, on_sorted, g_object_ref (self));
  g_task_set_task_data (task, sorting, sorting_free);
  g_task_run_in_thread (task, sort_in_thread);
}

/* GTK 4.8 does not tell which column sorts. It does ask that column's sorter first, and reverses
 * the answer if the order is descending. */
static int
note_sort_column (gconstpointer a, gconstpointer b, gpointer data)
{
  const Column *column = data;

  column->table->sort.column = column->index;
  column->table->sort.is_number = column->is_number;
  return -1;
}

static void
on_sort_changed (PcTable *self)
{
  if (self->view == NULL)
    return;
  self->sort.column = -1;
  self->sort.descending =
      gtk_sorter_compare (gtk_column_view_get_sorter (self->view), self, self->positions) > 0;
  sort_newest (self);
}

static void
column_free (gpointer data)
{
  Column *column = data;

  g_hash_table_unref (column->cells);
  g_free (column);
}

static void
pc_table_dispose (GObject *object)
{
  PcTable *self = PC_TABLE (object);

  g_clear_pointer (&self->newest, pc_table_rows_unref);
  if (self->view != NULL)
    gtk_column_view_set_model (self->view, NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), PC_TYPE_TABLE);
  G_OBJECT_CLASS (pc_table_parent_class)->dispose (object);
}

static void
pc_table_finalize (GObject *object)
{
  PcTable *self = PC_TABLE (object);

  g_clear_pointer (&self->rows, pc_table_rows_unref);
  g_free (self->order);
  g_ptr_array_unref (self->columns);
  g_object_unref (self->positions);
  G_OBJECT_CLASS (pc_table_parent_class)->finalize (object);
}

static void
pc_table_class_init (PcTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  gtk_css_provider_load_from_resource (style,
                                       "/io/github/perfchart/Perfchart/analysis/analysis.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);

  G_OBJECT_CLASS (klass)->dispose = pc_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = pc_table_finalize;
  row_activated_signal = g_signal_new ("row-activated", PC_TYPE_TABLE, G_SIGNAL_RUN_LAST, 0, NULL,
                                       NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/analysis/pc-table.ui");
  gtk_widget_class_bind_template_child (widget_class, PcTable, view);
  gtk_widget_class_bind_template_child (widget_class, PcTable, empty);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
pc_table_init (PcTable *self)
{
  g_autoptr (GtkNoSelection) model = NULL;

  self->positions = g_object_new (PC_TYPE_POSITIONS, NULL);
  self->columns = g_ptr_array_new_with_free_func (column_free);
  self->sort.column = -1;

  gtk_widget_init_template (GTK_WIDGET (self));
  model = gtk_no_selection_new (g_object_ref (G_LIST_MODEL (self->positions)));
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (model));
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (on_sort_changed), self, G_CONNECT_SWAPPED);
}

/* GTK has no call to align a title, so this looks for the box inside the last header button. */
static void
align_last_title_to_end (PcTable *self)
{
  GtkWidget *widget = gtk_widget_get_first_child (GTK_WIDGET (self->view));

  for (guint depth = 0; depth < 2 && widget != NULL; depth++)
    widget = gtk_widget_get_last_child (widget);
  if (!GTK_IS_BOX (widget))
    return;
  gtk_widget_set_halign (widget, GTK_ALIGN_END);

  /* The sort arrow takes up room even while it is not drawn, so it goes in front. */
  gtk_box_reorder_child_after (GTK_BOX (widget), gtk_widget_get_last_child (widget), NULL);
}

GtkColumnViewColumn *
pc_table_add_column (PcTable *self, const char *title, guint n_chars, gboolean is_number)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) view = gtk_column_view_column_new (title, factory);
  Column *column = g_new (Column, 1);
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (note_sort_column, column, NULL);

  *column =
      (Column){ self, view, self->columns->len, n_chars, is_number, g_hash_table_new (NULL, NULL) };
  g_ptr_array_add (self->columns, column);

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), column);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), column);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), column);
  gtk_column_view_column_set_sorter (view, GTK_SORTER (sorter));
  gtk_column_view_column_set_expand (view, !is_number);
  gtk_column_view_column_set_resizable (view, TRUE);
  gtk_column_view_append_column (self->view, view);
  if (is_number)
    align_last_title_to_end (self);
  return column->view;
}

void
pc_table_sort_by (PcTable *self, guint column, GtkSortType direction)
{
  gtk_column_view_sort_by_column (self->view, ((Column *) self->columns->pdata[column])->view,
                                  direction);
}

void
pc_table_set_activatable (PcTable *self, gboolean activatable)
{
  self->activatable = activatable;
  gtk_column_view_set_single_click_activate (self->view, activatable);
}

void
pc_table_set_label (PcTable *self, const char *label)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
}

void
pc_table_set_empty_text (PcTable *self, const char *text)
{
  gtk_label_set_text (self->empty, text);
}

void
pc_table_set_rows (PcTable *self, const PcTableSource *source, gpointer data, guint n_rows)
{
  g_clear_pointer (&self->newest, pc_table_rows_unref);
  self->newest = pc_table_rows_new (source, data, n_rows);
  sort_newest (self);
}

gconstpointer
pc_table_get_data (PcTable *self)
{
  return self->rows != NULL ? self->rows->data : NULL;
}

/* Position -1 is the line of titles. */
static void
append_line (PcTable *self, GString *text, int position)
{
  const char *separator = "";

  for (guint i = 0; i < self->columns->len; i++)
    {
      const Column *column = self->columns->pdata[i];
      g_autofree char *cell = NULL;

      if (!gtk_column_view_column_get_visible (column->view))
        continue;
      cell = position < 0 ? g_strdup (gtk_column_view_column_get_title (column->view))
                          : get_text (column, position, TRUE);
      g_string_append (text, separator);
      if (cell != NULL && column->is_number && position >= 0)
        g_string_append (text, cell);
      else if (cell != NULL)
        pc_export_append_cell (text, cell, '\t');
      separator = "\t";
    }
  g_string_append_c (text, '\n');
}

char *
pc_table_to_text (PcTable *self)
{
  guint n_rows = self->rows != NULL ? self->rows->n_rows : 0;
  int n_copied = MIN (n_rows, MAX_ROWS_COPIED);
  GString *text = g_string_new (NULL);

  for (int position = -1; position < n_copied; position++)
    append_line (self, text, position);
  if (n_rows > MAX_ROWS_COPIED)
    g_string_append_printf (text,
                            ngettext ("%u more row was not copied.\n",
                                      "%u more rows were not copied.\n", n_rows - n_copied),
                            n_rows - n_copied);
  return g_string_free (text, FALSE);
}
