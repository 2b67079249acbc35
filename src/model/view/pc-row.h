/* One row of the chart: a track, the tracks overlaid on it, and how they are drawn. Main thread
 * only. The signal "changed" follows every change. */

#pragma once

#include <glib-object.h>

G_BEGIN_DECLS

#define PC_TYPE_ROW (pc_row_get_type ())
G_DECLARE_FINAL_TYPE (PcRow, pc_row, PC, ROW, GObject)

typedef enum
{
  PC_Y_AUTOMATIC,
  PC_Y_FIXED,
  PC_Y_LOGARITHMIC,
} PcYRange;

typedef enum
{
  PC_LANES_DEFAULT, /* as suits the track */
  PC_LANES_HIDDEN,
  PC_LANES_SHOWN,
} PcLanes;

/* All zero is the default. */
typedef struct
{
  gboolean running_total; /* of a counter, in place of its rate */
  gboolean by_process;    /* stacked */
  PcLanes lanes;
  int height; /* in pixels; 0: as suits the track */
  PcYRange y_range;
  double y_min; /* for PC_Y_FIXED, as PcBuckets' values or the running total */
  double y_max;
} PcRowSettings;

PcRow *pc_row_new (const char *track_id);

/* The row's own track, then those overlaid on it; ends with NULL. */
const char *const *pc_row_get_track_ids (PcRow *self);
const char *pc_row_get_track_id (PcRow *self);
guint pc_row_get_n_tracks (PcRow *self);
gboolean pc_row_has_track (PcRow *self, const char *track_id);

/* For PcRows, which keeps each track in one row. The last track cannot be removed. */
void pc_row_add_track (PcRow *self, const char *track_id);
void pc_row_remove_track (PcRow *self, const char *track_id);

PcRowSettings pc_row_get_settings (PcRow *self);
void pc_row_set_settings (PcRow *self, const PcRowSettings *settings);

G_END_DECLS
