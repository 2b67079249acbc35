/* What is listed rather than drawn: rows of time, CPU, task, kind and a few numbers, in columns.
 * Immutable once sealed. */

#pragma once

#include "series/pc-cpu-set.h"
#include "series/pc-range.h"

G_BEGIN_DECLS

#define PC_EVENT_TABLE_MAX_NUMBERS 8

typedef struct _PcEventTable PcEventTable;

typedef struct
{
  gint64 time_ns; /* PC_TIME_NONE: unknown; such rows come first, in the order they were added */
  gint32 cpu;     /* -1: unknown */
  guint32 task;
  guint8 kind; /* this and the numbers are the decoder's */
  guint64 numbers[PC_EVENT_TABLE_MAX_NUMBERS];
} PcEventRow;

/* Only the first `n_numbers` of a row's numbers are stored; the others read as 0. */
PcEventTable *pc_event_table_new (const char *id, guint n_numbers);
PcEventTable *pc_event_table_ref (PcEventTable *self);
void pc_event_table_unref (PcEventTable *self);

void pc_event_table_add (PcEventTable *self, const PcEventRow *row);

/* Moves all of `other`'s rows to the end, so that threads can fill a table each. */
void pc_event_table_take_all (PcEventTable *self, PcEventTable *other);

/* Sorts stably by time. Call it before the functions below. */
void pc_event_table_seal (PcEventTable *self);

const char *pc_event_table_get_id (const PcEventTable *self);
gsize pc_event_table_get_length (const PcEventTable *self);
void pc_event_table_get_row (const PcEventTable *self, gsize index, PcEventRow *row);

/* Index of the first row whose time is at least the one given; the length if there is none. */
gsize pc_event_table_find (const PcEventTable *self, gint64 time_ns);

/* The rows of those CPUs and tasks, sharing their storage. `task_passes` has a byte per task, or is
 * NULL for all. A table that knows no CPU ignores `cpus`, and likewise for tasks. */
PcEventTable *pc_event_table_select (PcEventTable *self, const PcCpuSet *cpus,
                                     const guint8 *task_passes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcEventTable, pc_event_table_unref)

G_END_DECLS
