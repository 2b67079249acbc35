/* The chart's colours. Series differ in lightness as well as hue, and sleep states in lightness
 * alone would do, so that colour-blind readers can tell them apart. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* 0xAARRGGBB, not premultiplied. */
typedef guint32 PcColor;

#define PC_N_SERIES_COLORS 10
#define PC_N_SLEEP_COLORS 4

typedef struct
{
  PcColor background;
  PcColor text;
  PcColor dim_text;
  PcColor grid;
  PcColor border;
  PcColor hatch;
  PcColor accent;
  PcColor baseline;
  PcColor rest;    /* the part of a stack that holds all others */
  PcColor trouble; /* marks of errors */
  PcColor running;
  PcColor sleep[PC_N_SLEEP_COLORS]; /* a ramp, from shallow to deep */
  PcColor series[PC_N_SERIES_COLORS];
  double fill_strength; /* of an area, against its line */
} PcPalette;

const PcPalette *pc_palette_get (gboolean dark, gboolean high_contrast);

/* Any index: after the first round the colours come back paler. */
PcColor pc_palette_get_series (const PcPalette *self, guint index);

/* For the sleep state of that rank among `n_sleeps`, shallowest first. */
PcColor pc_palette_get_sleep (const PcPalette *self, guint rank, guint n_sleeps);

/* Opaque; `share` runs from 0, all `from`, to 1. */
PcColor pc_color_mix (PcColor from, PcColor to, double share);
PcColor pc_color_with_alpha (PcColor color, double alpha);

/* Black or white, whichever reads better on it. */
PcColor pc_color_get_ink (PcColor color);

/* From 0 to 1. Channel 0 is blue, 1 green, 2 red and 3 alpha. */
static inline double
pc_color_get_channel (PcColor color, int channel)
{
  return ((color >> (8 * channel)) & 0xff) / 255.0;
}

G_END_DECLS
