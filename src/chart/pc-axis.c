#include "config.h"

#include "chart/pc-axis.h"

#include <langinfo.h>
#include <math.h>
#include <string.h>

#include "chart/pc-frame.h"

/* The least distance between ticks, in pixels. */
#define TICK_SPACING 16
#define MAX_DECADES 12

/* Keeps a formula's wildest results away from the ends of a double. */
#define HUGE_VALUE 1e100

void
pc_limits_add (PcLimits *self, double value)
{
  if (!(fabs (value) < HUGE_VALUE))
    return;
  self->min = MIN (self->min, value);
  self->max = MAX (self->max, value);
  if (value > 1 / HUGE_VALUE && (self->least_positive == 0 || value < self->least_positive))
    self->least_positive = value;
}

static void
add_ticks (PcAxis *self, double step)
{
  double first = ceil (self->min / step - 1e-9);

  while (self->n_ticks < PC_MAX_Y_TICKS && first + self->n_ticks <= self->max / step + 1e-9)
    {
      self->ticks[self->n_ticks] = (first + self->n_ticks) * step;
      self->n_ticks++;
    }
}

static PcAxis
make_linear (double min, double max, int n_steps, gboolean round_ends)
{
  PcAxis axis = { min, max };
  double step = pc_round_up ((max - min) / n_steps);

  if (round_ends)
    {
      axis.min = floor (min / step + 1e-9) * step;
      axis.max = ceil (max / step - 1e-9) * step;
    }
  add_ticks (&axis, step);
  return axis;
}

/* A lane has room for one label, at the top, so that may be any one-digit number. */
static PcAxis
make_single_step (double min, double max)
{
  double power = pow (10, floor (log10 (MAX (max, -min))));
  PcAxis axis = { floor (min / power + 1e-9) * power, ceil (max / power - 1e-9) * power };

  axis.ticks[axis.n_ticks++] = axis.min;
  axis.ticks[axis.n_ticks++] = axis.max;
  return axis;
}

static PcAxis
make_logarithmic (const PcLimits *limits, int n_steps)
{
  gboolean has_values = limits->least_positive > 0;
  int top = has_values ? (int) ceil (log10 (limits->max) - 1e-9) : 1;
  int bottom = has_values ? (int) ceil (log10 (limits->least_positive) - 1e-9) - 1 : 0;
  int n_decades = CLAMP (top - bottom, 1, MAX_DECADES);
  int stride = (n_decades + n_steps - 1) / n_steps;
  PcAxis axis = { pow (10, top - n_decades), pow (10, top), .logarithmic = TRUE };

  for (int exponent = top - n_decades / stride * stride; exponent <= top; exponent += stride)
    axis.ticks[axis.n_ticks++] = pow (10, exponent);
  return axis;
}

PcAxis
pc_axis_new (const PcLimits *limits, const PcRowSettings *settings, int height)
{
  int n_steps = CLAMP (height / TICK_SPACING, 1, MAX (4, MIN (height / 36, 8)));
  double max = limits->max - limits->min > 1 / HUGE_VALUE ? limits->max / (1 + PC_AXIS_SLACK) : 1;

  if (settings->y_range == PC_Y_LOGARITHMIC)
    return make_logarithmic (limits, n_steps);
  if (settings->y_range == PC_Y_FIXED && settings->y_max > settings->y_min)
    return make_linear (settings->y_min, settings->y_max, MAX (n_steps, 3), FALSE);
  if (height < 2.5 * TICK_SPACING)
    return make_single_step (limits->min, max);
  return make_linear (limits->min, max, n_steps, TRUE);
}

double
pc_axis_get_share (const PcAxis *self, double value)
{
  if (!self->logarithmic)
    return (value - self->min) / (self->max - self->min);
  return value > 0 ? log (value / self->min) / log (self->max / self->min) : -1;
}

char *
pc_trim_zeros (char *text)
{
  const char *radix = nl_langinfo (RADIXCHAR);
  char *point = strstr (text, radix);
  char *digits, *end, *keep;

  if (point == NULL || point == text || !g_ascii_isdigit (point[-1]))
    return text;
  digits = point + strlen (radix);
  end = digits + strspn (digits, "0123456789");
  for (keep = end; keep > digits && keep[-1] == '0';)
    keep--;
  memmove (keep == digits ? point : keep, end, strlen (end) + 1);
  return text;
}
