/* One row of the timeline: its header, the chart of all its lanes together, and below that the
 * lanes. Only what is scrolled into view is queried and painted. */

#pragma once

#include "app/timeline/pc-scene.h"
#include "chart/pc-chart.h"

G_BEGIN_DECLS

#define PC_TYPE_ROW_VIEW (pc_row_view_get_type ())
G_DECLARE_FINAL_TYPE (PcRowView, pc_row_view, PC, ROW_VIEW, GtkWidget)

/* `scroll` belongs to the viewport around the row's parent. */
GtkWidget *pc_row_view_new (PcDocument *document, PcRow *row, GtkAdjustment *scroll);

PcDocument *pc_row_view_get_document (PcRowView *self);
PcRow *pc_row_view_get_row (PcRowView *self);

/* NULL, and the row is hidden, while the session lacks the track. */
const PcChart *pc_row_view_get_chart (PcRowView *self);

/* The part of the row that belongs to a lane, or for PC_ALL_LANES the part above the lanes. */
PcBox pc_row_view_get_lane_box (PcRowView *self, int lane);
int pc_row_view_get_lane_at (PcRowView *self, double y);

/* The lane that the keyboard works on. */
int pc_row_view_get_focus_lane (PcRowView *self);
void pc_row_view_focus_lane (PcRowView *self, int lane);

/* Scrolls the lane into view. */
void pc_row_view_reveal (PcRowView *self, int lane);

/* Scrolls to the row once the next layout has given it its place. */
void pc_row_view_reveal_soon (PcRowView *self);

/* Makes the plot above the lanes so much taller. */
void pc_row_view_grow (PcRowView *self, int pixels);

G_END_DECLS
