/* Shows what is painted on a PcCanvas in a widget, in the colours of the desktop's style. */

#pragma once

#include <adwaita.h>

#include "chart/pc-canvas.h"

G_BEGIN_DECLS

const PcPalette *pc_style_get_palette (void);

/* Redraws the widget when the palette changes. */
void pc_style_follow (GtkWidget *widget);

typedef void (*PcPaintFunc) (GtkWidget *widget, PcCanvas *canvas);

/* A picture that is kept while nothing in it changes. All zero is an empty one. */
typedef struct
{
  GdkTexture *texture;
  PcBox box;
  int scale;
  const PcPalette *palette;
  guint font_serial;
} PcCachedImage;

/* Shows the picture at `box`, and paints it first if it is stale. The canvas starts at the box's
 * corner. */
void pc_cached_image_snapshot (PcCachedImage *self, GtkWidget *widget, GtkSnapshot *snapshot,
                               PcBox box, PcPaintFunc paint);
void pc_cached_image_clear (PcCachedImage *self);

G_END_DECLS
