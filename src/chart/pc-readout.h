/* A chart's values in words, for headers, tooltips and screen readers. All of it is plain text. */

#pragma once

#include "chart/pc-chart.h"

G_BEGIN_DECLS

/* One line of a tooltip. */
typedef struct
{
  PcColor color; /* of its curve or state; 0 if it has none */
  char *label;
  char *value; /* NULL on a line that is a sentence */
} PcReadoutLine;

/* The stretch that is read at a time: the bucket that is drawn there, or some pixels around a
 * tick. Empty outside the recording. */
PcRange pc_readout_get_range (const PcChart *chart, const PcFrame *frame, gint64 time_ns);

/* The main curve's value over a range: "2.21 M/s", "C6", "62 % asleep", "–". */
char *pc_readout_get_value (const PcChart *chart, int lane, PcRange range);

/* What goes with that value: a counter's total, a level's extremes. May be NULL. */
char *pc_readout_get_detail (const PcChart *chart, PcRange range);

/* PcReadoutLine: all that is known about the place. */
GArray *pc_readout_describe (const PcChart *chart, const PcFrame *frame, int lane, gint64 time_ns,
                             const PcPalette *palette);

/* The time of the mark that is read there, or else `time_ns`. */
gint64 pc_readout_snap (const PcChart *chart, const PcFrame *frame, int lane, gint64 time_ns);

G_END_DECLS
