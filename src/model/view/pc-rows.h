/* The tracks that are on, top first, and how each is drawn: a GListModel of PcRow. Rows name tracks
 * by id, so they outlive filters and reloads. Main thread only.
 *
 * The signal "changed" follows every change, to the list or to a row. */

#pragma once

#include <gio/gio.h>

#include "model/view/pc-row.h"

G_BEGIN_DECLS

#define PC_TYPE_ROWS (pc_rows_get_type ())
G_DECLARE_FINAL_TYPE (PcRows, pc_rows, PC, ROWS, GObject)

PcRows *pc_rows_new (void);

/* Whether the track has a row, or is overlaid on one. */
gboolean pc_rows_is_shown (PcRows *self, const char *track_id);
void pc_rows_set_shown (PcRows *self, const char *track_id, gboolean shown);

/* The ids of all that is shown, top first. */
GStrv pc_rows_list_ids (PcRows *self);

/* Borrowed. The second gives the row that shows the track, or NULL; `position` may be NULL. */
PcRow *pc_rows_get (PcRows *self, guint position);
PcRow *pc_rows_find (PcRows *self, const char *track_id, guint *position);

/* Afterwards the row is at `position`, or last if that lies past the end. */
void pc_rows_move (PcRows *self, PcRow *row, guint position);

/* Takes the track from wherever it is shown, and draws it over `row`. */
void pc_rows_overlay (PcRows *self, PcRow *row, const char *track_id);

/* Gives each track that is overlaid on `row` a row of its own, below it. */
void pc_rows_separate (PcRows *self, PcRow *row);

/* Hides the row with its overlays. */
void pc_rows_remove (PcRows *self, PcRow *row);

G_END_DECLS
