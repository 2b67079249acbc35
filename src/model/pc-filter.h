/* Which CPUs and tasks to show. As in perf, a point must pass every part, and any item of a part.
 * Immutable: a change gives a new filter. */

#pragma once

#include <glib-object.h>

#include "series/pc-cpu-set.h"

G_BEGIN_DECLS

#define PC_TYPE_FILTER (pc_filter_get_type ())
G_DECLARE_FINAL_TYPE (PcFilter, pc_filter, PC, FILTER, GObject)

typedef enum
{
  PC_FILTER_CPU,
  PC_FILTER_PID,
  PC_FILTER_TID,
  PC_FILTER_COMM,
  PC_FILTER_N_PARTS,
} PcFilterPart;

/* Lets everything pass. */
PcFilter *pc_filter_new (void);

/* Replaces one part with a list in perf's spelling: "0,2-3", "12,34", "make,cc1". NULL clears it.
 */
PcFilter *pc_filter_with (PcFilter *self, PcFilterPart part, const char *list, GError **error);

/* One name as an item of a PC_FILTER_COMM list, with \x2c for each comma, and the way back. */
char *pc_filter_escape_name (const char *name);
GStrv pc_filter_split_names (const char *list);

/* That list, normalised; NULL if the part is not set. */
const char *pc_filter_get (PcFilter *self, PcFilterPart part);
const PcCpuSet *pc_filter_get_cpus (PcFilter *self);
gboolean pc_filter_is_empty (PcFilter *self);

/* One byte per PcTask, nonzero if it passes; NULL if no part concerns tasks. */
guint8 *pc_filter_match_tasks (PcFilter *self, GArray *tasks);

/* The same for the tasks of another run: an id that they lack matches by its name in `own_tasks`.
 */
guint8 *pc_filter_match_other_tasks (PcFilter *self, GArray *own_tasks, GArray *tasks);

G_END_DECLS
