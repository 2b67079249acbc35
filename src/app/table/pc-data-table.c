#include "config.h"

#include "app/table/pc-data-table.h"

#include <glib/gi18n.h>

#include "app/table/pc-columns.h"
#include "app/table/pc-position-list.h"
#include "app/table/pc-table-rows.h"
#include "export/pc-export.h"

/* Text shrinks to this before the table scrolls sideways. */
#define MIN_TEXT_CHARS 11

#define MAX_ROWS_SORTED_AT_ONCE 1000

/* More would stall the window. */
#define MAX_ROWS_COPIED 10000

typedef struct
{
  PcDataTable *table;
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

struct _PcDataTable
{
  AdwBin parent_instance;
  GtkScrolledWindow *scroller;
  GtkColumnView *view;
  GtkLabel *empty;

  PcPositionList *positions;
  GPtrArray *columns; /* Column */
  gboolean activatable;

  PcTableRows *rows; /* on show; NULL at first */
  guint *order;

  PcTableRows *newest;
  PcTableSort sort;
  gboolean sorting;
  gboolean sort_again;
};

G_DEFINE_FINAL_TYPE (PcDataTable, pc_data_table, ADW_TYPE_BIN)

static guint row_activated_signal;

static void sort_newest (PcDataTable *self);

static char *
get_text (const Column *column, guint position, gboolean exact)
{
  const PcTableRows *rows = column->table->rows;

  if (rows == NULL || position >= rows->n_rows)
    return NULL;
  return rows->source->get_text (rows->data, column->table->order[position], column->index, exact);
}

/* Rounded up. Separators are narrower than a digit, and the signs and letters of units wider. */
static guint
count_digit_widths (const char *text)
{
  guint n_quarters = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    n_quarters += g_ascii_isdigit (*text) ? 4 : strchr ("., /", *text) != NULL ? 2 : 6;
  return (n_quarters + 3) / 4;
}

static void
fill_cell (gpointer item, gpointer unused, gpointer data)
{
  const Column *column = data;
  GtkInscription *cell = GTK_INSCRIPTION (gtk_list_item_get_child (item));
  g_autofree char *text = get_text (column, gtk_list_item_get_position (item), FALSE);
  guint n_chars = text != NULL ? count_digit_widths (text) : 0;

  gtk_inscription_set_text (cell, text);

  /* A number is never cut short. Its column only grows, so that it keeps still during a drag. */
  if (column->is_number && n_chars > gtk_inscription_get_min_chars (cell))
    gtk_inscription_set_min_chars (cell, n_chars);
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
on_activate (PcDataTable *self, guint position)
{
  if (self->activatable && self->rows != NULL && position < self->rows->n_rows)
    g_signal_emit (self, row_activated_signal, 0, self->order[position]);
}

/* Takes over `order`. */
static void
show_rows (PcDataTable *self, PcTableRows *rows, guint *order)
{
  pc_table_rows_ref (rows);
  g_clear_pointer (&self->rows, pc_table_rows_unref);
  g_free (self->order);
  self->rows = rows;
  self->order = order;

  pc_position_list_set_length (self->positions, rows->n_rows);
  gtk_widget_set_visible (GTK_WIDGET (self->empty), rows->data != NULL && rows->n_rows == 0);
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
  g_autoptr (PcDataTable) self = table;
  Sorting *sorting = g_task_get_task_data (G_TASK (result));

  self->sorting = FALSE;
  if (self->view == NULL)
    return;
  show_rows (self, sorting->rows, g_task_propagate_pointer (G_TASK (result), NULL));
  if (self->sort_again)
    sort_newest (self);
}

static void
sort_newest (PcDataTable *self)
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

static void
on_sort_changed (PcDataTable *self)
{
  if (self->view == NULL)
    return;
  self->sort.column = pc_columns_get_sort (self->view, &self->sort.descending);
  self->sort.is_number =
      self->sort.column >= 0 && ((Column *) self->columns->pdata[self->sort.column])->is_number;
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
pc_data_table_dispose (GObject *object)
{
  PcDataTable *self = PC_DATA_TABLE (object);

  g_clear_pointer (&self->newest, pc_table_rows_unref);
  if (self->view != NULL)
    gtk_column_view_set_model (self->view, NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), PC_TYPE_DATA_TABLE);
  G_OBJECT_CLASS (pc_data_table_parent_class)->dispose (object);
}

static void
pc_data_table_finalize (GObject *object)
{
  PcDataTable *self = PC_DATA_TABLE (object);

  g_clear_pointer (&self->rows, pc_table_rows_unref);
  g_free (self->order);
  g_ptr_array_unref (self->columns);
  g_object_unref (self->positions);
  G_OBJECT_CLASS (pc_data_table_parent_class)->finalize (object);
}

static void
pc_data_table_class_init (PcDataTableClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_data_table_dispose;
  G_OBJECT_CLASS (klass)->finalize = pc_data_table_finalize;
  row_activated_signal = g_signal_new ("row-activated", PC_TYPE_DATA_TABLE, G_SIGNAL_RUN_LAST, 0,
                                       NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/table/pc-data-table.ui");
  gtk_widget_class_bind_template_child (widget_class, PcDataTable, scroller);
  gtk_widget_class_bind_template_child (widget_class, PcDataTable, view);
  gtk_widget_class_bind_template_child (widget_class, PcDataTable, empty);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void
pc_data_table_init (PcDataTable *self)
{
  g_autoptr (GtkNoSelection) model = NULL;

  self->positions = pc_position_list_new (0);
  self->columns = g_ptr_array_new_with_free_func (column_free);
  self->sort.column = -1;

  gtk_widget_init_template (GTK_WIDGET (self));
  model = gtk_no_selection_new (g_object_ref (G_LIST_MODEL (self->positions)));
  gtk_column_view_set_model (self->view, GTK_SELECTION_MODEL (model));
  g_signal_connect_object (gtk_column_view_get_sorter (self->view), "changed",
                           G_CALLBACK (on_sort_changed), self, G_CONNECT_SWAPPED);
}

GtkColumnViewColumn *
pc_data_table_add_column (PcDataTable *self, const char *title, guint n_chars, gboolean is_number)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autoptr (GtkColumnViewColumn) view = gtk_column_view_column_new (title, factory);
  Column *column = g_new (Column, 1);

  *column =
      (Column){ self, view, self->columns->len, n_chars, is_number, g_hash_table_new (NULL, NULL) };
  g_ptr_array_add (self->columns, column);

  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup), column);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind), column);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (on_unbind), column);

  gtk_column_view_column_set_expand (view, !is_number);
  gtk_column_view_column_set_resizable (view, TRUE);
  gtk_column_view_append_column (self->view, view);
  pc_columns_make_sortable (self->view, column->index);
  if (is_number)
    pc_columns_align_title_to_end (self->view, column->index);
  return column->view;
}

void
pc_data_table_sort_by (PcDataTable *self, guint column, GtkSortType direction)
{
  gtk_column_view_sort_by_column (self->view, ((Column *) self->columns->pdata[column])->view,
                                  direction);
}

void
pc_data_table_set_activatable (PcDataTable *self, gboolean activatable)
{
  self->activatable = activatable;
  gtk_column_view_set_single_click_activate (self->view, activatable);
}

void
pc_data_table_set_max_height (PcDataTable *self, int height)
{
  g_object_set (self->scroller, "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height",
                TRUE, "max-content-height", height, NULL);
}

void
pc_data_table_set_label (PcDataTable *self, const char *label)
{
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->view), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
}

void
pc_data_table_set_empty_text (PcDataTable *self, const char *text)
{
  gtk_label_set_text (self->empty, text);
}

void
pc_data_table_set_rows (PcDataTable *self, const PcTableSource *source, gpointer data, guint n_rows)
{
  g_clear_pointer (&self->newest, pc_table_rows_unref);
  self->newest = pc_table_rows_new (source, data, n_rows);
  sort_newest (self);
}

void
pc_data_table_clear (PcDataTable *self)
{
  pc_data_table_set_rows (self, NULL, NULL, 0);
}

gconstpointer
pc_data_table_get_data (PcDataTable *self)
{
  return self->rows != NULL ? self->rows->data : NULL;
}

/* Position -1 is the line of titles. */
static void
append_line (PcDataTable *self, GString *text, int position)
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
pc_data_table_to_text (PcDataTable *self)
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
