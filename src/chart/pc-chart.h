/* What one row draws: a track with its overlays, its baseline, its lanes and the user's settings.
 * It holds no pixels and no view, and once it is set up any thread may use it. */

#pragma once

#include "chart/pc-frame.h"
#include "chart/pc-palette.h"
#include "model/pc-document.h"
#include "model/pc-query.h"

G_BEGIN_DECLS

typedef enum
{
  PC_CURVE_MAIN,
  PC_CURVE_PART, /* of the main curve, which is then drawn as their stack */
  PC_CURVE_OVERLAY,
  PC_CURVE_BASELINE,
} PcCurveRole;

typedef struct
{
  PcCurveRole role;
  PcTrack *track;
  int lane;        /* the track's own, or PC_ALL_LANES */
  guint color;     /* see pc_curve_get_color() */
  PcRange extent;  /* of its recording */
  gint64 shift_ns; /* from the chart's time to the track's */
} PcCurve;

typedef struct
{
  PcTrack *track;
  PcRowSettings settings; /* without those that do not apply to the track */
  gboolean has_gaps;      /* anywhere in the recording */
  char *message;          /* why there is nothing to draw; otherwise NULL */

  /* const PcStateInfo, shallowest first: those that occur, here or in the baseline. */
  GPtrArray *states;

  /* From pc_chart_split(); NULL until the owner sets them, with a reference. */
  PcTrack *processes;
  PcTrack *threads;

  /*< private >*/
  GArray *curves; /* PcCurve over all lanes, without parts; they own their tracks */
  GArray *tasks;  /* PcTask */
} PcChart;

PcChart *pc_chart_new (PcSession *session, PcTrack *track, const PcRowSettings *settings);

/* With the row's overlays and the document's baseline. NULL if the session lacks the track. */
PcChart *pc_chart_new_for_row (PcDocument *document, PcRow *row);
void pc_chart_free (PcChart *self);

/* What a track offers. */
gboolean pc_chart_can_accumulate (PcTrack *track);
gboolean pc_chart_can_stack (PcTrack *track);
gboolean pc_chart_can_overlay (PcTrack *track, PcTrack *other);
gboolean pc_chart_has_y_axis (PcTrack *track);
gboolean pc_chart_has_cpu_lanes (PcTrack *track);
gboolean pc_chart_has_thread_lanes (PcTrack *track);

/* Whether the settings ask for a split by process or by thread, and the split itself. That costs
 * time by points, so it is not for the main thread. NULL if the track knows no tasks. */
gboolean pc_chart_needs_split (const PcChart *self, PcGrouping grouping);
PcTrack *pc_chart_split (PcSession *session, PcTrack *track, PcGrouping grouping,
                         GCancellable *cancellable);

/* The lanes that are shown: CPUs, or else threads. A thread's CPU is -1. */
guint pc_chart_get_n_lanes (const PcChart *self);
gint32 pc_chart_get_lane_cpu (const PcChart *self, int lane);
char *pc_chart_get_lane_title (const PcChart *self, int lane);

/* The states of many CPUs lie in thin lanes, to be seen together. Only some have a title. */
#define PC_THIN_LANE_HEIGHT 7
#define PC_THIN_LANES_PER_TITLE 4
gboolean pc_chart_has_thin_lanes (const PcChart *self);

/* PcCurve, the main one first; valid as long as the chart. `lane` may be PC_ALL_LANES. */
GArray *pc_chart_list_curves (const PcChart *self, int lane);

/* Whether marks are few enough to be drawn one by one. */
gboolean pc_chart_shows_ticks (const PcChart *self, const PcFrame *frame);

/* Whether the curve's shape depends on the bucket width: a rate does, a level does not. */
gboolean pc_chart_shows_rates (const PcChart *self, const PcFrame *frame);
gint64 pc_chart_get_bucket_ns (const PcChart *self, const PcFrame *frame);

/* The width that a chart of the track uses where the zoom asks for `bucket_ns`. */
gint64 pc_chart_widen_bucket_ns (PcTrack *track, gint64 bucket_ns);

/* A value on the y axis, with its unit. */
char *pc_chart_format (const PcChart *self, double value);

/* The same for a round value, without needless digits. */
char *pc_chart_format_tick (const PcChart *self, double value);

/* The place of a track's state in `states`, or -1 if it never occurs. */
int pc_chart_find_state (const PcChart *self, const PcStateInfo *state);
PcColor pc_chart_get_state_color (const PcChart *self, guint place, const PcPalette *palette);

PcColor pc_curve_get_color (const PcCurve *self, const PcPalette *palette);
char *pc_curve_get_title (const PcCurve *self);

/* The frame in the time of the curve's own recording. */
PcFrame pc_curve_get_frame (const PcCurve *self, const PcFrame *frame);

/* The y values of a curve: rates or running totals of counts, and otherwise PcBuckets' own. */
PcBuckets *pc_chart_query (const PcChart *self, const PcCurve *curve, const PcGrid *grid);
double pc_chart_measure (const PcChart *self, const PcCurve *curve, PcRange range);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcChart, pc_chart_free)

G_END_DECLS
