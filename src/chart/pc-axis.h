/* The y axis: a range that ends at round numbers, and ticks within it. */

#pragma once

#include "model/view/pc-row.h"

G_BEGIN_DECLS

#define PC_MAX_Y_TICKS 16

/* By which share of its height a value may top an axis, and still be drawn at its end. Shares that
 * add up to a hair over 100 % then do not call for another tick. */
#define PC_AXIS_SLACK 0.005

/* What an axis has to hold. All zero is "nothing yet". */
typedef struct
{
  double min;            /* at most 0 */
  double max;            /* at least 0 */
  double least_positive; /* 0 if there is none */
} PcLimits;

typedef struct
{
  double min;
  double max; /* above min */
  gboolean logarithmic;
  guint n_ticks;
  double ticks[PC_MAX_Y_TICKS]; /* ascending */
} PcAxis;

/* Passes over what is unknown or infinite. */
void pc_limits_add (PcLimits *self, double value);

/* An automatic axis starts at zero, so that heights compare as the values do. */
PcAxis pc_axis_new (const PcLimits *limits, const PcRowSettings *settings, int height);

/* 0 at the bottom and 1 at the top; values outside the axis lie beyond. */
double pc_axis_get_share (const PcAxis *self, double value);

/* Turns "2.50 GHz" into "2.5 GHz" and "2.00" into "2", in place. Returns `text`. */
char *pc_trim_zeros (char *text);

G_END_DECLS
