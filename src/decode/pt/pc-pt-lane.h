/* Everything that is made of one stream. Lanes are independent, so threads may decode several. */

#pragma once

#include "decode/pc-decoder.h"
#include "decode/pt/pc-pt-power.h"
#include "decode/pt/pc-pt-stream.h"

G_BEGIN_DECLS

/* Past this many rows, a list in GTK can no longer be scrolled. */
#define PC_PT_MAX_EVENTS 80000000

/* What all lanes of a recording share. */
typedef struct
{
  PcDecoding *decoding;
  const PcPtSettings *settings;
  guint32 unknown_thread;
  gboolean has_start; /* an ITRACE_START record says when tracing began */
  int n_events;       /* atomic; stops growing soon after PC_PT_MAX_EVENTS */
} PcPtJob;

typedef enum
{
  PC_PT_MARKS_PTWRITE,
  PC_PT_MARKS_TRANSACTIONS,
  PC_PT_MARKS_ERRORS,
  PC_PT_N_MARKS,
} PcPtMarks;

typedef struct
{
  PcPtJob *job;
  PcPtStream *stream;
  /* Of a CPU's stream: from each point on, `task` is the running thread. */
  PcSeriesBuilder switches;

  /* The results. Builders hold threads, and the table tasks. */
  PcEventTable *table;
  PcPtPower power;
  PcSeriesBuilder marks[PC_PT_N_MARKS];
  guint64 n_errors[PC_PT_N_ERRORS];
  gboolean has_psb;
  GError *error;

  /* Private. */
  PcRange possible;
  gsize n_switches_passed;
  guint n_uncounted_events;
} PcPtLane;

PcPtLane *pc_pt_lane_new (PcPtJob *job, gint32 cpu, guint32 thread);
void pc_pt_lane_free (PcPtLane *self);

/* For finish(). */
void pc_pt_lane_decode (PcPtLane *self);

G_END_DECLS
