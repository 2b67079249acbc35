#include "config.h"

#include "chart/pc-palette.h"

#include <math.h>

/* The series follow the hues of Okabe and Ito's and of Paul Tol's palettes for colour-blind
 * readers, adjusted for each background. */
#define LIGHT_DATA                                                                                 \
  .background = 0xffffffff, .accent = 0xff1c71d8, .trouble = 0xffc01c28, .running = 0xfff3ae45,    \
  .sleep = { 0xffc2e8ee, 0xff56b0cf, 0xff2a6cb3, 0xff1d2a66 },                                     \
  .series = { 0xff0f6fb8, 0xffe08e00, 0xff009470, 0xffc9669f, 0xff4fb0e6,                          \
              0xffcc4f00, 0xff45318f, 0xffb8b03a, 0xff882255, 0xff6fcfb8 }
#define DARK_DATA                                                                                  \
  .background = 0xff1e1e1e, .accent = 0xff78aeed, .trouble = 0xffff7b63, .running = 0xffe3a03c,    \
  .sleep = { 0xffc8ecf2, 0xff5cb4d2, 0xff3574bd, 0xff38408c },                                     \
  .series = { 0xff56a8ec, 0xfff0a830, 0xff22b88f, 0xffde8ab9, 0xffb0e0fa,                          \
              0xffe8682a, 0xff8878e0, 0xffe6de5c, 0xffb8487c, 0xff98e6d0 }

static const PcPalette palettes[2][2] = {
  {
      { LIGHT_DATA, .text = 0xff2e2e32, .dim_text = 0xff68686e, .grid = 0x16000000,
        .border = 0x30000000, .hatch = 0x80505058, .baseline = 0xff3d3846, .rest = 0xffb4b4ba,
        .fill_strength = 0.3 },
      { LIGHT_DATA, .text = 0xff000000, .dim_text = 0xff202020, .grid = 0x48000000,
        .border = 0xa0000000, .hatch = 0xe0000000, .baseline = 0xff000000, .rest = 0xff8a8a90,
        .fill_strength = 0.45 },
  },
  {
      { DARK_DATA, .text = 0xfff2f2f2, .dim_text = 0xffa8a8ae, .grid = 0x1affffff,
        .border = 0x36ffffff, .hatch = 0x80c0c0c8, .baseline = 0xffe4e2e0, .rest = 0xff6c6c74,
        .fill_strength = 0.34 },
      { DARK_DATA, .text = 0xffffffff, .dim_text = 0xffe8e8e8, .grid = 0x50ffffff,
        .border = 0xa0ffffff, .hatch = 0xe0ffffff, .baseline = 0xffffffff, .rest = 0xff909098,
        .fill_strength = 0.5 },
  },
};

const PcPalette *
pc_palette_get (gboolean dark, gboolean high_contrast)
{
  return &palettes[dark != FALSE][high_contrast != FALSE];
}

PcColor
pc_palette_get_series (const PcPalette *self, guint index)
{
  return pc_color_mix (self->series[index % PC_N_SERIES_COLORS], self->background,
                       0.3 * (index / PC_N_SERIES_COLORS % 3));
}

PcColor
pc_palette_get_sleep (const PcPalette *self, guint rank, guint n_sleeps)
{
  double place = n_sleeps > 1 ? (PC_N_SLEEP_COLORS - 1.0) * rank / (n_sleeps - 1) : 2;
  guint below = MIN ((guint) place, PC_N_SLEEP_COLORS - 2);

  return pc_color_mix (self->sleep[below], self->sleep[below + 1], place - below);
}

PcColor
pc_color_mix (PcColor from, PcColor to, double share)
{
  PcColor mixed = 0xff000000;

  for (int i = 0; i < 3; i++)
    {
      double value =
          pc_color_get_channel (from, i) * (1 - share) + pc_color_get_channel (to, i) * share;

      mixed |= (PcColor) lround (value * 255) << (8 * i);
    }
  return mixed;
}

PcColor
pc_color_with_alpha (PcColor color, double alpha)
{
  return (color & 0xffffff) | (PcColor) lround (alpha * 255) << 24;
}

PcColor
pc_color_get_ink (PcColor color)
{
  double luma = 0.299 * pc_color_get_channel (color, 2) + 0.587 * pc_color_get_channel (color, 1)
                + 0.114 * pc_color_get_channel (color, 0);

  return luma > 0.5 ? 0xff101014 : 0xffffffff;
}
