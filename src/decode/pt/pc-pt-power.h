/* Follows one stream's events to learn its frequency and C-state over time. */

#pragma once

#include "decode/pt/pc-pt-event.h"
#include "decode/pt/pc-sleep.h"
#include "series/pc-series-builder.h"

G_BEGIN_DECLS

/* A gap that has begun. */
typedef struct
{
  gint64 start_ns;
  PcGapCauses causes; /* 0: none has */
} PcOpenGap;

typedef struct
{
  PcSeriesBuilder frequency; /* MHz */
  PcSeriesBuilder states;    /* PC_STATE_INDEX is the number that pc_cstate_from_hints() gives */
  PcGaps *gaps;              /* in the trace */
  PcGaps *frequency_gaps;    /* the same, but each lasts until the next CBR */
  guint32 seen_cstates;      /* a bit per C-state */

  /* Private. */
  PcOpenGap gap;
  PcOpenGap frequency_gap;
  guint64 mhz; /* PC_VALUE_NONE: unknown */
  gboolean tracing;
  gboolean assumes_running; /* no event has confirmed the last point's C0 yet */
  PcSleep sleep;            /* the current one, or the request for the next */
  gsize sleep_start;        /* index of its first point */
  guint deepest_cstate;
} PcPtPower;

void pc_pt_power_init (PcPtPower *self);
void pc_pt_power_clear (PcPtPower *self);

/* The event has a time. */
void pc_pt_power_add (PcPtPower *self, const PcPtEvent *event, guint32 thread);

/* After the last BREAK: a gap that is still open lasts until `end_ns`. */
void pc_pt_power_finish (PcPtPower *self, gint64 end_ns);

G_END_DECLS
