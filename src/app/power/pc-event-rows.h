/* The Intel PT events that pass a query, in its order: indices into the session's table. Immutable
 * and free of GTK. */

#pragma once

#include "chart/pc-frame.h"

G_BEGIN_DECLS

typedef enum
{
  PC_EVENT_COLUMN_TIME,
  PC_EVENT_COLUMN_CPU,
  PC_EVENT_COLUMN_THREAD,
  PC_EVENT_COLUMN_KIND,
  PC_EVENT_COLUMN_DETAILS, /* cannot be sorted by */
  PC_EVENT_N_COLUMNS,
} PcEventColumn;

typedef struct
{
  PcSession *session;
  PcRange range;             /* empty: everything, also events without a time */
  guint32 kinds;             /* a bit per PcPtKind */
  char *search;              /* words that must all occur in the thread, the kind or the details */
  PcEventColumn sort_column; /* rows that tie stay in time order */
  gboolean descending;
} PcEventQuery;

typedef struct _PcEventRows PcEventRows;

/* Costs time by events: not for the main thread. NULL if cancelled. */
PcEventRows *pc_event_rows_new (const PcEventQuery *query, GCancellable *cancellable);
void pc_event_rows_free (PcEventRows *self);

guint pc_event_rows_get_length (const PcEventRows *self);
PcEventRow pc_event_rows_get (const PcEventRows *self, guint position);

/* The position of the row nearest to that time, on that CPU (-1: any) if one is close by. FALSE if
 * no row has a time. */
gboolean pc_event_rows_find (const PcEventRows *self, gint64 time_ns, gint32 cpu, guint *position);

char *pc_event_rows_format (const PcEventRows *self, guint position, PcEventColumn column,
                            PcClock clock);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcEventRows, pc_event_rows_free)

G_END_DECLS
