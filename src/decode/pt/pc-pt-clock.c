#include "config.h"

#include "decode/pt/pc-pt-clock.h"

#define TSC_TURN (G_GUINT64_CONSTANT (1) << 56)

/* Silence proves nothing until the trace has shown that it holds a steady beat of MTC packets. */
#define STEADY_MTCS 32

/* The processor may drop an MTC or two when it is busy with other packets. */
#define SILENT_PERIODS 3
#define SILENT_TICKS 2048

static guint64
crystal_to_tsc (const PcPtClock *self, guint64 crystal_ticks)
{
  return crystal_ticks * self->settings->tsc_per_crystal_n / self->settings->tsc_per_crystal_d;
}

static guint64
get_mtc_time (const PcPtClock *self, guint64 periods)
{
  return self->mtc_base + crystal_to_tsc (self, periods << self->settings->mtc_period);
}

static guint64
get_anchor (const PcPtClock *self)
{
  guint64 periods = self->counts.anchor_periods;

  return periods != 0 ? get_mtc_time (self, periods) : self->anchor;
}

static void
set_anchor (PcPtClock *self, guint64 anchor)
{
  self->anchor = anchor;
  self->counts.anchor_periods = 0;
}

void
pc_pt_clock_reset (PcPtClock *self)
{
  *self = (PcPtClock){
    .settings = self->settings,
    .reference = self->reference,
    .now = self->now,
    .counts.n_mtcs = self->counts.n_mtcs,
  };
}

guint64
pc_pt_clock_estimate (const PcPtClock *self)
{
  guint64 by_mtc = 0;
  guint64 by_cyc = 0;

  if (self->has_tma && self->counts.mtc_periods != 0)
    by_mtc = get_mtc_time (self, self->counts.mtc_periods);
  if (self->has_tsc && self->counts.cycles != 0 && self->ratio != 0)
    by_cyc =
        get_anchor (self) + self->counts.cycles * self->settings->max_non_turbo_ratio / self->ratio;
  return MAX (self->now, MAX (by_mtc, by_cyc));
}

guint64
pc_pt_clock_widen_tsc (const PcPtClock *self, guint64 payload)
{
  guint64 near = self->has_tsc ? self->now : self->reference;
  guint64 tsc = (near & ~(TSC_TURN - 1)) | payload;

  if (self->has_tsc)
    return tsc < near && tsc + TSC_TURN < self->reference ? tsc + TSC_TURN : tsc;
  if (tsc < near && near - tsc > TSC_TURN / 2)
    return tsc + TSC_TURN;
  if (tsc > near && tsc - near > TSC_TURN / 2 && tsc >= TSC_TURN)
    return tsc - TSC_TURN;
  return tsc;
}

gboolean
pc_pt_clock_was_stopped (const PcPtClock *self, guint64 tsc)
{
  return self->has_tma && self->counts.n_mtcs >= STEADY_MTCS && tsc > self->now
         && tsc - self->now > SILENT_TICKS
         && tsc - self->now > crystal_to_tsc (self, SILENT_PERIODS << self->settings->mtc_period);
}

void
pc_pt_clock_set_tsc (PcPtClock *self, guint64 tsc)
{
  if (self->after_cyc || !self->has_tsc)
    {
      set_anchor (self, tsc);
      self->counts.cycles = 0;
    }
  else
    set_anchor (self, get_anchor (self));

  self->tsc = tsc;
  self->now = MAX (self->now, tsc);
  self->has_tsc = TRUE;
  self->has_tma = FALSE;
}

void
pc_pt_clock_set_tma (PcPtClock *self, guint16 crystal_ticks, guint16 fast_counter)
{
  guint period = self->settings->mtc_period;

  if (!self->has_tsc || self->settings->tsc_per_crystal_n == 0
      || self->settings->tsc_per_crystal_d == 0)
    return;

  set_anchor (self, get_anchor (self));
  self->mtc_base = self->tsc - fast_counter - crystal_to_tsc (self, crystal_ticks % (1u << period));
  self->counts.mtc_periods = 0;
  self->counts.last_mtc = crystal_ticks >> period;
  self->lacks_mtc_bits = period > 8;
  self->has_tma = TRUE;
}

void
pc_pt_clock_set_ratio (PcPtClock *self, guint8 ratio)
{
  if (ratio == self->ratio)
    return;
  self->ratio = ratio;
  self->counts.cycles = 0;
  set_anchor (self, self->now);
}

void
pc_pt_clock_add_mtc (PcPtClock *self, guint8 value)
{
  if (!self->has_tma)
    return;

  if (self->lacks_mtc_bits)
    {
      /* A TMA holds 16 bits of the crystal clock. Take the others from this MTC, which is later. */
      guint first_missing = 1u << (16 - self->settings->mtc_period);
      guint last = self->counts.last_mtc | (value & ~(first_missing - 1));

      self->counts.last_mtc = last >= value ? last - first_missing : last;
      self->lacks_mtc_bits = FALSE;
    }
  pc_pt_counts_add_mtc (&self->counts, value, self->after_cyc);
}
