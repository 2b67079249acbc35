#include "config.h"

#include "app/power/pc-event-view.h"

#include <glib/gi18n.h>

#include "app/table/pc-columns.h"
#include "app/table/pc-position-list.h"
#include "export/pc-export.h"

/* More would stall the window. */
#define MAX_ROWS_COPIED 5000

typedef struct
{
  PcEventView *view;
  PcEventColumn index;
} Column;

struct _PcEventView
{
  AdwBin parent_instance;
  GtkColumnView *table;

  Column columns[PC_EVENT_N_COLUMNS];
  PcPositionList *positions;
  GHashTable *cells; /* the Column of each GtkListItem that is bound */
  PcEventRows *rows;
  PcClock clock;
  gboolean revealing;
};

G_DEFINE_FINAL_TYPE (PcEventView, pc_event_view, ADW_TYPE_BIN)

static guint sort_changed_signal;
static guint row_chosen_signal;

static guint
count_rows (PcEventView *self)
{
  return self->rows != NULL ? pc_event_rows_get_length (self->rows) : 0;
}

static GtkColumnViewColumn *
get_table_column (PcEventView *self, PcEventColumn index)
{
  g_autoptr (GtkColumnViewColumn) column =
      g_list_model_get_item (gtk_column_view_get_columns (self->table), index);

  return column;
}

/* Cells */

static void
fill_cell (gpointer item, gpointer data, gpointer unused)
{
  const Column *column = data;
  PcEventView *self = column->view;
  GtkInscription *cell = GTK_INSCRIPTION (gtk_list_item_get_child (item));
  guint position = gtk_list_item_get_position (item);
  g_autofree char *text =
      position < count_rows (self)
          ? pc_event_rows_format (self->rows, position, column->index, self->clock)
          : NULL;

  gtk_inscription_set_text (cell, text);
  /* A time is never cut short, and its length depends on the clock. */
  if (column->index == PC_EVENT_COLUMN_TIME && text != NULL)
    gtk_inscription_set_min_chars (cell, g_utf8_strlen (text, -1));
}

/* Long details are cut short in a narrow window. */
static gboolean
on_query_tooltip (GtkInscription *cell, int x, int y, gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, gtk_inscription_get_text (cell));
  return TRUE;
}

static void
on_setup (Column *column, GtkListItem *item)
{
  static const guint widths[PC_EVENT_N_COLUMNS] = { 8, 4, 16, 14, 20 };
  gboolean is_number = column->index <= PC_EVENT_COLUMN_CPU;
  GtkWidget *cell = gtk_inscription_new (NULL);

  g_object_set (cell, "min-chars", widths[column->index], "nat-chars", widths[column->index],
                "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, "xalign",
                is_number ? 1.0 : 0.0, "has-tooltip", !is_number, NULL);
  gtk_widget_add_css_class (cell, "numeric");
  g_signal_connect (cell, "query-tooltip", G_CALLBACK (on_query_tooltip), NULL);
  gtk_list_item_set_child (item, cell);
}

static void
on_bind (Column *column, GtkListItem *item)
{
  g_hash_table_insert (column->view->cells, item, column);
  fill_cell (item, column, NULL);
}

static void
on_unbind (Column *column, GtkListItem *item)
{
  g_hash_table_remove (column->view->cells, item);
}

void
pc_event_view_set_clock (PcEventView *self, PcClock clock)
{
  if (clock == self->clock)
    return;
  self->clock = clock;
  g_hash_table_foreach (self->cells, fill_cell, NULL);
}

/* Sorting */

PcEventColumn
pc_event_view_get_sort (PcEventView *self, gboolean *descending)
{
  int column = pc_columns_get_sort (self->table, descending);

  return column >= 0 ? column : PC_EVENT_COLUMN_TIME;
}

static void
on_sorter_changed (PcEventView *self)
{
  g_signal_emit (self, sort_changed_signal, 0);
}

/* Selection */

static void
on_activate (PcEventView *self, guint position)
{
  g_signal_emit (self, row_chosen_signal, 0, position);
}

static void
on_selection_changed (PcEventView *self)
{
  GtkBitset *selected = gtk_selection_model_get_selection (gtk_column_view_get_model (self->table));

  if (!self->revealing && gtk_bitset_get_size (selected) == 1)
    on_activate (self, gtk_bitset_get_minimum (selected));
  gtk_bitset_unref (selected);
}

/* GTK 4.8 can scroll only the list inside a column view. */
static void
scroll_to (PcEventView *self, guint position)
{
  gtk_widget_activate_action (gtk_widget_get_last_child (GTK_WIDGET (self->table)),
                              "list.scroll-to-item", "u", position);
}

/* The cells stay and get new text, because making them anew would stall the window. */
void
pc_event_view_set_rows (PcEventView *self, PcEventRows *rows)
{
  gtk_selection_model_unselect_all (GTK_SELECTION_MODEL (self->positions));
  if (count_rows (self) > 0)
    scroll_to (self, 0);
  g_clear_pointer (&self->rows, pc_event_rows_free);
  self->rows = rows;
  pc_position_list_set_length (self->positions, count_rows (self));
  g_hash_table_foreach (self->cells, fill_cell, NULL);
}

const PcEventRows *
pc_event_view_get_rows (PcEventView *self)
{
  return self->rows;
}

void
pc_event_view_reveal (PcEventView *self, guint position)
{
  GtkWidget *list = gtk_widget_get_last_child (GTK_WIDGET (self->table));

  self->revealing = TRUE;
  gtk_widget_activate_action (list, "list.select-item", "(ubb)", position, FALSE, FALSE);
  self->revealing = FALSE;
  scroll_to (self, position);
}

/* Copying */

static void
append_rows (PcEventView *self, const GtkBitset *positions, GString *text)
{
  guint n_left = gtk_bitset_get_size (positions);
  GtkBitsetIter iter;
  guint position;

  gtk_bitset_iter_init_first (&iter, positions, &position);
  for (guint i = 0; i < MAX_ROWS_COPIED && n_left > 0;
       i++, n_left--, gtk_bitset_iter_next (&iter, &position))
    for (PcEventColumn column = 0; column < PC_EVENT_N_COLUMNS; column++)
      {
        g_autofree char *cell = pc_event_rows_format (self->rows, position, column, self->clock);

        pc_export_append_cell (text, cell, '\t');
        g_string_append_c (text, column + 1 < PC_EVENT_N_COLUMNS ? '\t' : '\n');
      }
  if (n_left > 0)
    g_string_append_printf (
        text,
        ngettext ("%u more row was not copied. “perfchart-cli dump” writes them all.\n",
                  "%u more rows were not copied. “perfchart-cli dump” writes them all.\n", n_left),
        n_left);
}

char *
pc_event_view_to_text (PcEventView *self)
{
  GtkBitset *all = gtk_bitset_new_range (0, count_rows (self));
  GString *text = g_string_new (NULL);

  for (PcEventColumn column = 0; column < PC_EVENT_N_COLUMNS; column++)
    {
      pc_export_append_cell (
          text, gtk_column_view_column_get_title (get_table_column (self, column)), '\t');
      g_string_append_c (text, column + 1 < PC_EVENT_N_COLUMNS ? '\t' : '\n');
    }
  append_rows (self, all, text);
  gtk_bitset_unref (all);
  return g_string_free (text, FALSE);
}

static void
copy_selected (GtkWidget *widget, const char *action, GVariant *parameter)
{
  PcEventView *self = PC_EVENT_VIEW (widget);
  GtkBitset *selected = gtk_selection_model_get_selection (gtk_column_view_get_model (self->table));
  guint n_selected = gtk_bitset_get_size (selected);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *message = NULL;

  append_rows (self, selected, text);
  gtk_bitset_unref (selected);
  if (n_selected > 0)
    gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), text->str);

  if (n_selected == 0)
    message = g_strdup (_("Select the rows to copy first"));
  else if (n_selected > MAX_ROWS_COPIED)
    message = g_strdup_printf (
        ngettext ("Copied only the first %u row", "Copied only the first %u rows", MAX_ROWS_COPIED),
        MAX_ROWS_COPIED);
  else
    message =
        g_strdup_printf (ngettext ("Copied %u row", "Copied %u rows", n_selected), n_selected);
  gtk_widget_activate_action (widget, "win.toast", "s", message);
}

/* The widget */

static void
pc_event_view_dispose (GObject *object)
{
  PcEventView *self = PC_EVENT_VIEW (object);

  if (self->table != NULL)
    gtk_column_view_set_model (self->table, NULL);
  gtk_widget_dispose_template (GTK_WIDGET (self), PC_TYPE_EVENT_VIEW);
  G_OBJECT_CLASS (pc_event_view_parent_class)->dispose (object);
}

static void
pc_event_view_finalize (GObject *object)
{
  PcEventView *self = PC_EVENT_VIEW (object);

  g_object_unref (self->positions);
  g_hash_table_unref (self->cells);
  g_clear_pointer (&self->rows, pc_event_rows_free);
  G_OBJECT_CLASS (pc_event_view_parent_class)->finalize (object);
}

static void
pc_event_view_class_init (PcEventViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_event_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = pc_event_view_finalize;
  sort_changed_signal = g_signal_new ("sort-changed", PC_TYPE_EVENT_VIEW, G_SIGNAL_RUN_LAST, 0,
                                      NULL, NULL, NULL, G_TYPE_NONE, 0);
  row_chosen_signal = g_signal_new ("row-chosen", PC_TYPE_EVENT_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                    NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);

  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/power/pc-event-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PcEventView, table);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
  gtk_widget_class_install_action (widget_class, "events.copy", NULL, copy_selected);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_c, GDK_CONTROL_MASK, "events.copy",
                                       NULL);
}

static void
set_up_column (PcEventView *self, PcEventColumn index)
{
  Column *column = &self->columns[index];
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();

  *column = (Column){ self, index };
  g_object_connect (factory, "swapped-signal::setup", on_setup, column, "swapped-signal::bind",
                    on_bind, column, "swapped-signal::unbind", on_unbind, column, NULL);
  gtk_column_view_column_set_factory (get_table_column (self, index), factory);
  if (index != PC_EVENT_COLUMN_DETAILS)
    pc_columns_make_sortable (self->table, index);
  if (index <= PC_EVENT_COLUMN_CPU)
    pc_columns_align_title_to_end (self->table, index);
}

static void
pc_event_view_init (PcEventView *self)
{
  self->cells = g_hash_table_new (NULL, NULL);
  gtk_widget_init_template (GTK_WIDGET (self));
  for (PcEventColumn index = 0; index < PC_EVENT_N_COLUMNS; index++)
    set_up_column (self, index);
  self->positions = pc_position_list_new (0);
  g_signal_connect_object (self->positions, "selection-changed", G_CALLBACK (on_selection_changed),
                           self, G_CONNECT_SWAPPED);
  gtk_column_view_set_model (self->table, GTK_SELECTION_MODEL (self->positions));

  gtk_column_view_sort_by_column (self->table, get_table_column (self, PC_EVENT_COLUMN_TIME),
                                  GTK_SORT_ASCENDING);
  g_signal_connect_object (gtk_column_view_get_sorter (self->table), "changed",
                           G_CALLBACK (on_sorter_changed), self, G_CONNECT_SWAPPED);
}
