/* What charts are painted on. Shapes are runs of whole device pixels: on an image they are written
 * straight into memory, which is ten times as fast as cairo's paths, and on a vector surface they
 * become outlines. */

#pragma once

#include <pango/pangocairo.h>

#include "chart/pc-palette.h"

G_BEGIN_DECLS

/* In logical pixels. */
typedef struct
{
  int x;
  int y;
  int width;
  int height;
} PcBox;

/* In device pixels from a box's corner, half-open. */
typedef struct
{
  int left;
  int right;
  int top;
  int bottom;
} PcBar;

typedef enum
{
  PC_TEXT_SMALL,
  PC_TEXT_HEADING,
  PC_TEXT_TITLE,
  PC_N_TEXT_SIZES,
} PcTextSize;

typedef struct
{
  PcTextSize size;
  PcColor color;
  double x_align; /* which share of the text lies left of x */
  int max_width;  /* longer text is ellipsized; 0: no limit */
} PcTextStyle;

typedef struct
{
  const PcPalette *palette;
  int scale; /* device pixels in a logical one */

  /* If set, text goes here as SVG elements and is not painted. */
  GString *svg_text;

  /*< private >*/
  cairo_t *cr;
  PangoContext *pango;
  GHashTable *layouts[PC_N_TEXT_SIZES]; /* by text */
} PcCanvas;

/* Fills the surface with the background. An image has `scale` pixels for each logical one. Without
 * a surface the canvas only measures text. */
PcCanvas *pc_canvas_new (cairo_surface_t *surface, int scale, const PcPalette *palette,
                         PangoContext *pango);
void pc_canvas_free (PcCanvas *self);

void pc_canvas_fill_box (PcCanvas *self, PcBox box, PcColor color);

/* Bars run from left to right without overlap, and are clipped to the box. */
void pc_canvas_fill_bars (PcCanvas *self, PcBox box, const PcBar *bars, guint n_bars,
                          PcColor color);
void pc_canvas_hatch_bars (PcCanvas *self, PcBox box, const PcBar *bars, guint n_bars);

/* Plain text on one line, centred on `y`. Returns its width. */
int pc_canvas_draw_text (PcCanvas *self, const char *text, double x, double y, PcTextStyle style);
int pc_canvas_measure_text (PcCanvas *self, const char *text, PcTextSize size);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcCanvas, pc_canvas_free)

G_END_DECLS
