/* How each CPU spent a stretch of time: in which sleep states, and at which frequencies. Immutable
 * and free of GTK. */

#pragma once

#include "decode/pt/pc-sleep.h"
#include "model/pc-track.h"

G_BEGIN_DECLS

#define PC_MAX_FREQUENCY_BINS 64

typedef struct
{
  guint64 time_ns;
  guint64 entries;
  guint permille; /* rounded so that a row's shares, with the unknown one, add up to 1000 */
} PcStay;

/* Sleeps count where they begin. The counts of sleeps stay 0 for the kernel's view. */
typedef struct
{
  gint32 cpu;      /* -1: unknown; means nothing in the first row */
  guint64 span_ns; /* the range's length; in the first row, that of all CPUs together */
  PcStay stays[PC_MAX_STATES + 1]; /* by state, and then the unknown time */

  guint64 n_requests; /* sleeps whose MWAIT is known */
  guint64 n_demoted;  /* those of them that were granted a shallower state */
  guint64 n_wakes;
  guint64 n_wakes_by_reason[PC_N_WAKE_REASONS]; /* a wake can have several, or none */

  guint64 bin_ns[PC_MAX_FREQUENCY_BINS];
  guint64 clocked_ns; /* their sum */
  double mean_mhz;    /* NAN if that is 0 */
} PcResidencyRow;

typedef struct
{
  PcTrackInfo *states; /* NULL without a state track */
  guint n_states;
  gboolean has_sleep_details; /* requests and wake reasons */
  PcTrackInfo *frequency;     /* NULL without a frequency track */

  /* Ascending. Each is one frequency, unless there are too many; then they are the lower ends of
   * bins `bin_width_mhz` wide, which is otherwise 0. */
  guint n_bins;
  double bin_mhz[PC_MAX_FREQUENCY_BINS];
  double bin_width_mhz;

  GArray *rows; /* PcResidencyRow: all CPUs together, and then each */
} PcResidency;

/* Either track may be NULL. Costs time by points: not for the main thread. NULL if cancelled. */
PcResidency *pc_residency_new (PcTrack *states, PcTrack *frequency, PcRange range,
                               GCancellable *cancellable);
PcResidency *pc_residency_ref (PcResidency *self);
void pc_residency_unref (PcResidency *self);

static inline const PcResidencyRow *
pc_residency_get_row (const PcResidency *self, guint index)
{
  return &g_array_index (self->rows, PcResidencyRow, index);
}

/* NAN without an entry. */
double pc_stay_get_mean_ns (const PcStay *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcResidency, pc_residency_unref)

G_END_DECLS
