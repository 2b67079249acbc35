/* The layout of a picture: a title, charts under their headings, the time axis and notes. */

#pragma once

#include "chart/pc-canvas.h"
#include "chart/pc-chart.h"

G_BEGIN_DECLS

typedef struct
{
  PcSession *session;
  PcSession *baseline; /* may be NULL */
  gint64 baseline_offset_ns;
  GPtrArray *charts; /* PcChart */
  char *title;       /* NULL: the file's name and machine */
  int width;
  PcFrame frame;
} PcSheet;

void pc_sheet_init (PcSheet *self, PcSession *session, PcRange range, PcClock clock, int width);
void pc_sheet_clear (PcSheet *self);

/* Returns the height. */
int pc_sheet_measure (const PcSheet *self, PcCanvas *canvas);

/* Stops early if cancelled. */
void pc_sheet_paint (const PcSheet *self, PcCanvas *canvas, GCancellable *cancellable);

G_END_DECLS
