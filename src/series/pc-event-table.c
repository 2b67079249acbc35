/* Rows stay where they were added. Sorting and selecting only make an array of their indices. */

#include "config.h"

#include "series/pc-event-table.h"

#include <string.h>

#include "series/pc-series-builder.h"

typedef struct
{
  gsize length;
  gsize capacity;
  guint n_numbers;
  gint64 *time_ns;
  gint32 *cpu;
  guint32 *task;
  guint8 *kind;
  guint64 *numbers; /* n_numbers per row */
} Columns;

struct _PcEventTable
{
  char *id;
  Columns *columns; /* reference-counted: selections share them */
  gsize length;
  guint32 *order; /* NULL: as added */
};

static void
clear_columns (gpointer data)
{
  Columns *self = data;

  g_free (self->time_ns);
  g_free (self->cpu);
  g_free (self->task);
  g_free (self->kind);
  g_free (self->numbers);
  *self = (Columns){ .n_numbers = self->n_numbers };
}

static void
resize (Columns *self, gsize capacity)
{
  self->capacity = capacity;
  self->time_ns = g_renew (gint64, self->time_ns, capacity);
  self->cpu = g_renew (gint32, self->cpu, capacity);
  self->task = g_renew (guint32, self->task, capacity);
  self->kind = g_renew (guint8, self->kind, capacity);
  self->numbers = g_realloc_n (self->numbers, capacity, self->n_numbers * sizeof (guint64));
}

static PcEventTable *
new_table (const char *id, Columns *columns)
{
  PcEventTable *self = g_atomic_rc_box_new0 (PcEventTable);

  self->id = g_strdup (id);
  self->columns = columns;
  return self;
}

PcEventTable *
pc_event_table_new (const char *id, guint n_numbers)
{
  Columns *columns = g_atomic_rc_box_new0 (Columns);

  g_assert (n_numbers <= PC_EVENT_TABLE_MAX_NUMBERS);
  columns->n_numbers = n_numbers;
  return new_table (id, columns);
}

PcEventTable *
pc_event_table_ref (PcEventTable *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_table (gpointer data)
{
  PcEventTable *self = data;

  g_atomic_rc_box_release_full (self->columns, clear_columns);
  g_free (self->id);
  g_free (self->order);
}

void
pc_event_table_unref (PcEventTable *self)
{
  g_atomic_rc_box_release_full (self, clear_table);
}

void
pc_event_table_add (PcEventTable *self, const PcEventRow *row)
{
  Columns *columns = self->columns;
  gsize index = columns->length;

  if (G_UNLIKELY (index == columns->capacity))
    resize (columns, MAX (2 * index, 16));
  columns->time_ns[index] = row->time_ns;
  columns->cpu[index] = row->cpu;
  columns->task[index] = row->task;
  columns->kind[index] = row->kind;
  for (guint i = 0; i < columns->n_numbers; i++)
    columns->numbers[index * columns->n_numbers + i] = row->numbers[i];
  self->length = ++columns->length;
}

static void
append_columns (Columns *self, const Columns *other)
{
  gsize at = self->length;
  gsize count = other->length;

  if (at + count > self->capacity)
    resize (self, MAX (at + count, 2 * at));
  memcpy (self->time_ns + at, other->time_ns, count * sizeof *self->time_ns);
  memcpy (self->cpu + at, other->cpu, count * sizeof *self->cpu);
  memcpy (self->task + at, other->task, count * sizeof *self->task);
  memcpy (self->kind + at, other->kind, count * sizeof *self->kind);
  if (self->n_numbers > 0)
    memcpy (self->numbers + at * self->n_numbers, other->numbers,
            count * self->n_numbers * sizeof *self->numbers);
  self->length += count;
}

void
pc_event_table_take_all (PcEventTable *self, PcEventTable *other)
{
  g_assert (self->columns->n_numbers == other->columns->n_numbers);
  if (self->length == 0)
    {
      Columns *empty = self->columns;

      self->columns = other->columns;
      other->columns = empty;
    }
  else if (other->length > 0)
    append_columns (self->columns, other->columns);

  clear_columns (other->columns);
  other->length = 0;
  self->length = self->columns->length;
}

void
pc_event_table_seal (PcEventTable *self)
{
  g_free (self->order);
  resize (self->columns, self->length);
  self->order = pc_sort_order (self->columns->time_ns, self->length);
}

const char *
pc_event_table_get_id (const PcEventTable *self)
{
  return self->id;
}

gsize
pc_event_table_get_length (const PcEventTable *self)
{
  return self->length;
}

static inline gsize
locate (const PcEventTable *self, gsize index)
{
  return self->order != NULL ? self->order[index] : index;
}

void
pc_event_table_get_row (const PcEventTable *self, gsize index, PcEventRow *row)
{
  const Columns *columns = self->columns;
  gsize at;

  g_assert (index < self->length);
  at = locate (self, index);
  *row =
      (PcEventRow){ columns->time_ns[at], columns->cpu[at], columns->task[at], columns->kind[at] };
  for (guint i = 0; i < columns->n_numbers; i++)
    row->numbers[i] = columns->numbers[at * columns->n_numbers + i];
}

gsize
pc_event_table_find (const PcEventTable *self, gint64 time_ns)
{
  gsize first = 0;

  for (gsize span = self->length; span > 0; span /= 2)
    if (self->columns->time_ns[locate (self, first + (span - 1) / 2)] < time_ns)
      first += (span + 1) / 2;
  return first;
}

PcEventTable *
pc_event_table_select (PcEventTable *self, const PcCpuSet *cpus, const guint8 *task_passes)
{
  const Columns *columns = self->columns;
  gboolean by_cpu = FALSE;
  gboolean by_task = FALSE;
  PcEventTable *selection;

  for (gsize i = 0; cpus != NULL && !by_cpu && i < columns->length; i++)
    by_cpu = columns->cpu[i] >= 0;
  for (gsize i = 0; task_passes != NULL && !by_task && i < columns->length; i++)
    by_task = columns->task[i] != PC_TASK_UNKNOWN;
  if (!by_cpu && !by_task)
    return pc_event_table_ref (self);

  selection = new_table (self->id, g_atomic_rc_box_acquire (self->columns));
  selection->order = g_new (guint32, self->length);
  for (gsize i = 0; i < self->length; i++)
    {
      gsize at = locate (self, i);

      if ((!by_cpu || pc_cpu_set_contains (cpus, columns->cpu[at]))
          && (!by_task || task_passes[columns->task[at]]))
        selection->order[selection->length++] = at;
    }
  selection->order = g_renew (guint32, selection->order, selection->length);
  return selection;
}
