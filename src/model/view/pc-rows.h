/* The tracks that are on, top first, and how each is drawn: a GListModel of PcRow. Rows name tracks
 * by id, so they outlive filters and reloads. Main thread only.
 *
 * The signal "changed" follows every change, to the list or to a row. */

#pragma once

#include <gio/gio.h>

G_BEGIN_DECLS

#define PC_TYPE_ROWS (pc_rows_get_type ())
G_DECLARE_FINAL_TYPE (PcRows, pc_rows, PC, ROWS, GObject)

PcRows *pc_rows_new (void);

/* Whether the track has a row, or is overlaid on one. */
gboolean pc_rows_is_shown (PcRows *self, const char *track_id);
void pc_rows_set_shown (PcRows *self, const char *track_id, gboolean shown);

/* The ids of all that is shown, top first. */
GStrv pc_rows_list_ids (PcRows *self);

G_END_DECLS
