/* Time in TSC ticks, from the TSC, TMA, MTC, CYC and CBR packets. MTC and CYC packets are most of
 * a trace, so they are only counted; the arithmetic waits until someone asks for the time. */

#pragma once

#include "decode/pt/pc-pt-settings.h"

G_BEGIN_DECLS

/* What MTC and CYC packets change. Apart, so that a loop can keep a copy in registers. */
typedef struct
{
  guint64 mtc_periods; /* since the TMA */
  guint64 n_mtcs;      /* in the whole stream */
  guint8 last_mtc;
  guint64 cycles;         /* since the anchor */
  guint64 anchor_periods; /* if not 0, the anchor is the MTC at that value of mtc_periods */
} PcPtCounts;

typedef struct
{
  const PcPtSettings *settings;
  guint64 reference; /* the TSC when perf copied the current bytes */
  guint64 now;       /* never moves back, not even in a reset */
  gboolean has_tsc;  /* since the last reset */
  guint64 tsc;       /* the last TSC packet's, which may be behind `now` */

  gboolean has_tma;
  gboolean lacks_mtc_bits; /* the TMA did not hold all of last_mtc */
  guint64 mtc_base;        /* the time at which mtc_periods was 0 */

  guint8 ratio;
  guint64 anchor;
  gboolean after_cyc; /* the last packet but padding was a CYC */

  PcPtCounts counts;
} PcPtClock;

static inline void
pc_pt_counts_add_mtc (PcPtCounts *self, guint8 value, gboolean after_cyc)
{
  /* The same value again means a whole turn of the counter. */
  self->mtc_periods += (guint8) (value - self->last_mtc - 1) + 1;
  self->last_mtc = value;
  self->n_mtcs++;
  if (after_cyc)
    {
      self->anchor_periods = self->mtc_periods;
      self->cycles = 0;
    }
}

/* Forgets all but `now`, after bytes went missing. */
void pc_pt_clock_reset (PcPtClock *self);

/* The time of the next packet; at least `now`. The caller stores it in `now` if it is plausible,
 * and does so before each TSC and CBR. */
guint64 pc_pt_clock_estimate (const PcPtClock *self);

/* A TSC packet's 56 bits as a whole value. */
guint64 pc_pt_clock_widen_tsc (const PcPtClock *self, guint64 payload);

/* Whether MTC packets, which had been coming, stayed away between `now` and `tsc`. */
gboolean pc_pt_clock_was_stopped (const PcPtClock *self, guint64 tsc);

void pc_pt_clock_set_tsc (PcPtClock *self, guint64 tsc);
void pc_pt_clock_set_tma (PcPtClock *self, guint16 crystal_ticks, guint16 fast_counter);
void pc_pt_clock_set_ratio (PcPtClock *self, guint8 ratio);
void pc_pt_clock_add_mtc (PcPtClock *self, guint8 value);

G_END_DECLS
