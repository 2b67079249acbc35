/* How an Intel PT trace was set up, and the conversions that follow from it. */

#pragma once

#include "format/pc-record.h"

G_BEGIN_DECLS

typedef struct
{
  /* From AUXTRACE_INFO. */
  guint32 pmu_type;
  guint time_shift;
  guint32 time_mult;
  guint64 time_zero;
  guint32 tsc_per_crystal_n; /* TSC ticks per crystal tick, as a fraction; either may be 0 */
  guint32 tsc_per_crystal_d;
  guint8 max_non_turbo_ratio; /* 0: unknown */
  guint32 khz_per_ratio;      /* 0: unknown */
  gboolean per_cpu;
  gboolean snapshots;
  gboolean switches_by_tracepoint;
  guint64 tsc_mask; /* of attr.config; 0 if TSC values cannot be converted */
  guint64 mtc_period_mask;

  /* From the event's attr.config. */
  gboolean has_time;
  gboolean has_branches;
  gboolean has_power_events;
  gboolean has_ptwrite;
  guint mtc_period; /* an MTC every 2^mtc_period crystal ticks */
} PcPtSettings;

/* `words` holds PC_AUXTRACE_INFO_WORDS values, any of which may be damaged. */
void pc_pt_settings_init (PcPtSettings *self, const guint64 *words);
void pc_pt_settings_apply_config (PcPtSettings *self, guint64 config);

/* Both wrap around, as perf's do. */
guint64 pc_pt_settings_tsc_to_ns (const PcPtSettings *self, guint64 tsc);
guint64 pc_pt_settings_ns_to_tsc (const PcPtSettings *self, guint64 time_ns);

/* Rounded as perf rounds them; 0 if unknown. */
guint32 pc_pt_settings_ratio_to_mhz (const PcPtSettings *self, guint8 ratio);
guint16 pc_pt_settings_ratio_to_percent (const PcPtSettings *self, guint8 ratio);

G_END_DECLS
