/* What the timeline's widgets share: the document and one horizontal layout, so that one time axis
 * runs through all of them. Each is as wide as the timeline. */

#pragma once

#include <adwaita.h>

#include "app/pc-painting.h"
#include "chart/pc-frame.h"
#include "model/pc-document.h"

G_BEGIN_DECLS

/* From the left: the rows' headers, their y axes, the plots, and a margin for the scrollbar. */
#define PC_MIN_HEADER_WIDTH 144
#define PC_MAX_HEADER_WIDTH 190
#define PC_AXIS_WIDTH 66
#define PC_PLOT_MARGIN 16

/* The headers give way to the plots in a narrow timeline. */
static inline int
pc_scene_fit_header (int timeline_width)
{
  return CLAMP (timeline_width / 5, PC_MIN_HEADER_WIDTH, PC_MAX_HEADER_WIDTH);
}

static inline int
pc_scene_get_header_width (gpointer widget)
{
  return pc_scene_fit_header (gtk_widget_get_width (widget));
}

static inline int
pc_scene_get_plot_left (gpointer widget)
{
  return pc_scene_get_header_width (widget) + PC_AXIS_WIDTH;
}

/* The visible time, laid over the widget's plot. */
PcFrame pc_scene_get_frame (PcDocument *document, GtkWidget *widget);

/* What the headers' values cover when there is no crosshair: the selection, or else the view. */
PcRange pc_scene_get_scope (PcDocument *document);

/* Calls `callback` with `self` first, for as long as that lives. */
void pc_scene_watch (gpointer self, gpointer source, const char *signal, GCallback callback);

void pc_snapshot_fill (GtkSnapshot *snapshot, PcBox box, PcColor color);
void pc_snapshot_fill_rounded (GtkSnapshot *snapshot, PcBox box, float radius, PcColor color);

/* Small plain text with figures of equal width. */
PangoLayout *pc_scene_create_layout (GtkWidget *widget, const char *text, gboolean bold);
void pc_snapshot_text (GtkSnapshot *snapshot, PangoLayout *layout, int x, int y, PcColor color);

G_END_DECLS
