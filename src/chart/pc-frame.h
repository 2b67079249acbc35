/* The stretch of time that a chart shows, laid over its pixels and cut into buckets. */

#pragma once

#include "model/pc-session.h"
#include "model/view/pc-viewport.h"

G_BEGIN_DECLS

typedef struct
{
  PcRange visible;
  PcRange extent;         /* of the recording; buckets count from its start */
  int width;              /* in logical pixels; at least 1 */
  gint64 fixed_bucket_ns; /* 0: follows the zoom */
  gint64 zoom_bucket_ns;  /* what the zoom asks for; 0: as fits the width */
  PcClock clock;
  gint64 wall_offset_ns;
} PcFrame;

/* A clock that the file does not have gives way to the time since the start. */
PcFrame pc_frame_new (PcSession *session, PcRange visible, int width, PcClock clock);

/* FALSE for a recording without times, or of a single moment. */
gboolean pc_frame_has_duration (const PcFrame *self);

double pc_frame_get_x (const PcFrame *self, gint64 time_ns);
gint64 pc_frame_get_time (const PcFrame *self, double x); /* within the visible range */

/* In device pixels. Panning moves all times by the same number of columns, so nothing shimmers. */
int pc_frame_get_column (const PcFrame *self, gint64 time_ns, int scale);

/* The time that so many pixels stand for, rounded up. */
gint64 pc_frame_get_span_ns (const PcFrame *self, double pixels);

/* The buckets that can be seen. Their edges do not move with the view. */
PcGrid pc_frame_get_grid (const PcFrame *self, gint64 bucket_ns);

/* The bucket that holds the time. The recording's last, if it is under half as wide as the others,
 * counts to the one before: a sample more or less in it would look like a cliff. */
PcRange pc_frame_get_bucket (const PcFrame *self, gint64 bucket_ns, gint64 time_ns);

/* The least of 1, 2, 5, 10, 20… that is no less than `value`, which is positive. */
double pc_round_up (double value);
gint64 pc_round_up_ns (gint64 duration_ns);

G_END_DECLS
