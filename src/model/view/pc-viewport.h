/* Which time the views show, select and point at. Main thread only.
 *
 * Signals: "visible-changed" (also for extent, bucket width and clock), "selection-changed",
 * "cursor-changed" and "picked". */

#pragma once

#include <glib-object.h>

#include "series/pc-range.h"

G_BEGIN_DECLS

#define PC_TYPE_VIEWPORT (pc_viewport_get_type ())
G_DECLARE_FINAL_TYPE (PcViewport, pc_viewport, PC, VIEWPORT, GObject)

typedef enum
{
  PC_CLOCK_SINCE_START,
  PC_CLOCK_PERF,
  PC_CLOCK_WALL,
} PcClock;

PcViewport *pc_viewport_new (PcRange extent);

/* A view of everything stays one; any other is clamped. */
void pc_viewport_set_extent (PcViewport *self, PcRange extent);
PcRange pc_viewport_get_extent (PcViewport *self);

PcRange pc_viewport_get_visible (PcViewport *self);
void pc_viewport_set_visible (PcViewport *self, PcRange range);

/* A factor above 1 zooms in; `anchor_ns` keeps its place. */
void pc_viewport_zoom (PcViewport *self, double factor, gint64 anchor_ns);
void pc_viewport_pan (PcViewport *self, gint64 delta_ns);

/* Pans, if needed, so that the time is in view. */
void pc_viewport_reveal (PcViewport *self, gint64 time_ns);

/* An empty range clears it. Without one, the getter gives the extent. */
void pc_viewport_set_selection (PcViewport *self, PcRange range);
PcRange pc_viewport_get_selection (PcViewport *self);
gboolean pc_viewport_has_selection (PcViewport *self);

/* The crosshair; PC_TIME_NONE hides it. */
void pc_viewport_set_cursor_ns (PcViewport *self, gint64 time_ns);
gint64 pc_viewport_get_cursor_ns (PcViewport *self);

/* The moment chosen by a click in the chart or a row in a table, which links the two. `cpu` is -1
 * for any. The getter gives PC_TIME_NONE if nothing is picked. */
void pc_viewport_pick (PcViewport *self, gint64 time_ns, gint32 cpu);
gint64 pc_viewport_get_pick (PcViewport *self, gint32 *cpu);

/* The user's bucket width; 0 follows the zoom. */
void pc_viewport_set_fixed_bucket_ns (PcViewport *self, gint64 width_ns);
gint64 pc_viewport_get_fixed_bucket_ns (PcViewport *self);

/* The width that the chart uses now, for tables and exports that should agree with it. */
void pc_viewport_set_bucket_ns (PcViewport *self, gint64 width_ns);
gint64 pc_viewport_get_bucket_ns (PcViewport *self);

void pc_viewport_set_clock (PcViewport *self, PcClock clock);
PcClock pc_viewport_get_clock (PcViewport *self);

G_END_DECLS
