#include "config.h"

#include "chart/pc-frame.h"

#include <math.h>

/* Far outside any view, and small enough to add to. */
#define FAR_COLUMN 1e8

PcFrame
pc_frame_new (PcSession *session, PcRange visible, int width, PcClock clock)
{
  const PcHeader *header = pc_session_get_dataset (session)->header;

  visible.end_ns = MAX (visible.end_ns, visible.start_ns + 1);
  return (PcFrame){
    .visible = visible,
    .extent = pc_session_get_range (session),
    .width = MAX (width, 1),
    .clock = clock == PC_CLOCK_WALL && !header->has_wall_clock ? PC_CLOCK_SINCE_START : clock,
    .wall_offset_ns = CLAMP (header->wall_offset_ns, -PC_TIME_MAX, PC_TIME_MAX),
  };
}

gboolean
pc_frame_has_duration (const PcFrame *self)
{
  return pc_range_length (self->extent) > 1;
}

static double
get_length_ns (const PcFrame *self)
{
  return (double) pc_range_length (self->visible);
}

double
pc_frame_get_x (const PcFrame *self, gint64 time_ns)
{
  double x = (double) (time_ns - self->visible.start_ns) * self->width / get_length_ns (self);

  return CLAMP (x, -FAR_COLUMN, FAR_COLUMN);
}

gint64
pc_frame_get_time (const PcFrame *self, double x)
{
  double offset_ns = CLAMP (x / self->width, 0, 1) * get_length_ns (self);

  return MIN (self->visible.start_ns + (gint64) offset_ns, self->visible.end_ns - 1);
}

int
pc_frame_get_column (const PcFrame *self, gint64 time_ns, int scale)
{
  double density = self->width * scale / get_length_ns (self);
  double start = (double) (self->visible.start_ns - self->extent.start_ns) * density;
  double column = (double) (time_ns - self->visible.start_ns) * density + start - floor (start);

  return (int) floor (CLAMP (column + 1e-6, -FAR_COLUMN, FAR_COLUMN));
}

gint64
pc_frame_get_span_ns (const PcFrame *self, double pixels)
{
  return (gint64) CLAMP (ceil (get_length_ns (self) * pixels / self->width), 1, 1e18);
}

/* The start of the bucket that holds a time within the extent. */
static gint64
align (const PcFrame *self, gint64 bucket_ns, gint64 time_ns)
{
  return time_ns - (time_ns - self->extent.start_ns) % bucket_ns;
}

PcGrid
pc_frame_get_grid (const PcFrame *self, gint64 bucket_ns)
{
  PcRange range = pc_range_intersect (self->visible, self->extent);

  if (pc_range_length (range) > 0)
    {
      range.start_ns = align (self, bucket_ns, range.start_ns);
      range.end_ns =
          MIN (align (self, bucket_ns, range.end_ns - 1) + bucket_ns, self->extent.end_ns);
    }
  return pc_grid_new (range, bucket_ns);
}

PcRange
pc_frame_get_bucket (const PcFrame *self, gint64 bucket_ns, gint64 time_ns)
{
  gint64 last_ns = align (self, bucket_ns, self->extent.end_ns - 1);
  gint64 start_ns;

  if (time_ns < self->extent.start_ns || time_ns >= self->extent.end_ns)
    return (PcRange){ 0, 0 };
  if (last_ns > self->extent.start_ns && self->extent.end_ns - last_ns <= (bucket_ns - 1) / 2)
    last_ns -= bucket_ns;
  if (time_ns >= last_ns)
    return (PcRange){ last_ns, self->extent.end_ns };
  start_ns = align (self, bucket_ns, time_ns);
  return (PcRange){ start_ns, start_ns + bucket_ns };
}

double
pc_round_up (double value)
{
  double power = pow (10, floor (log10 (value)));
  double digits = value / power * (1 - 1e-12); /* 0.3 / 0.1 is not quite 3 */

  if (digits <= 1)
    return power;
  if (digits <= 2)
    return 2 * power;
  return (digits <= 5 ? 5 : 10) * power;
}

gint64
pc_round_up_ns (gint64 duration_ns)
{
  return llround (fmin (pc_round_up ((double) MAX (duration_ns, 1)), 2e18));
}
