#include "config.h"

#include "model/pc-comparison.h"

#include <math.h>

double
pc_summary_get_headline (const PcSummary *self, PcTrack *track)
{
  if (pc_track_get_kind (track) == PC_TRACK_LEVEL)
    return self->mean;
  return isnan (self->total) ? self->value : self->total;
}

double
pc_change_percent (double value, double baseline)
{
  return baseline != 0 ? 100 * (value - baseline) / fabs (baseline) : NAN;
}

PcRange
pc_baseline_range (PcSession *session, PcSession *baseline, PcRange range, gint64 offset_ns)
{
  PcRange own = pc_session_get_range (session);
  PcRange other = pc_session_get_range (baseline);
  gint64 length_ns = pc_range_length (other);
  PcRange beside; /* counted from the baseline's start, where nothing can overflow */

  if (range.start_ns <= own.start_ns && range.end_ns >= own.end_ns)
    return other;

  offset_ns = CLAMP (offset_ns, -PC_TIME_MAX, PC_TIME_MAX);
  beside.start_ns = range.start_ns - own.start_ns - offset_ns;
  beside.end_ns = range.end_ns - own.start_ns - offset_ns;
  return (PcRange){ other.start_ns + CLAMP (beside.start_ns, 0, length_ns),
                    other.start_ns + CLAMP (beside.end_ns, 0, length_ns) };
}
