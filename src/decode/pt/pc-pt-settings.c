#include "config.h"

#include "decode/pt/pc-pt-settings.h"

#include "series/pc-range.h"

/* Indices into AUXTRACE_INFO's words. */
enum
{
  INFO_PMU_TYPE = 0,
  INFO_TIME_SHIFT = 1,
  INFO_TIME_MULT = 2,
  INFO_TIME_ZERO = 3,
  INFO_HAS_TIME_ZERO = 4,
  INFO_TSC_MASK = 5,
  INFO_SWITCHES = 7,
  INFO_SNAPSHOTS = 8,
  INFO_PER_CPU = 9,
  INFO_MTC_PERIOD_MASK = 11,
  INFO_TSC_PER_CRYSTAL_N = 12,
  INFO_TSC_PER_CRYSTAL_D = 13,
  INFO_MAX_NON_TURBO_RATIO = 15,
};

enum
{
  CONFIG_PASS_THROUGH = 1 << 0, /* without it, the kernel traces branches whatever their bit says */
  CONFIG_PWR_EVT = 1 << 4,
  CONFIG_PTW = 1 << 12,
  CONFIG_BRANCH = 1 << 13,
};

#define SWITCHES_BY_TRACEPOINT 1
#define BUS_HZ 100000000

static guint64
ns_to_ticks (const PcPtSettings *self, guint64 duration_ns)
{
  if (self->time_mult == 0)
    return 0;
  return ((duration_ns / self->time_mult) << self->time_shift)
         + ((duration_ns % self->time_mult) << self->time_shift) / self->time_mult;
}

void
pc_pt_settings_init (PcPtSettings *self, const guint64 *words)
{
  gboolean has_rate = words[INFO_TIME_SHIFT] < 64 && (guint32) words[INFO_TIME_MULT] != 0;
  guint64 tsc_hz;

  *self = (PcPtSettings){
    .pmu_type = words[INFO_PMU_TYPE],
    .time_shift = has_rate ? words[INFO_TIME_SHIFT] : 0,
    .time_mult = has_rate ? words[INFO_TIME_MULT] : 0,
    .time_zero = words[INFO_TIME_ZERO],
    .tsc_per_crystal_n = words[INFO_TSC_PER_CRYSTAL_N],
    .tsc_per_crystal_d = words[INFO_TSC_PER_CRYSTAL_D],
    .max_non_turbo_ratio = words[INFO_MAX_NON_TURBO_RATIO],
    .per_cpu = words[INFO_PER_CPU] != 0,
    .snapshots = words[INFO_SNAPSHOTS] != 0,
    .switches_by_tracepoint = words[INFO_SWITCHES] == SWITCHES_BY_TRACEPOINT,
    .tsc_mask = has_rate && words[INFO_HAS_TIME_ZERO] != 0 ? words[INFO_TSC_MASK] : 0,
    .mtc_period_mask = words[INFO_MTC_PERIOD_MASK],
  };

  tsc_hz = ns_to_ticks (self, PC_NS_PER_SECOND);
  if (self->max_non_turbo_ratio == 0)
    self->max_non_turbo_ratio = (tsc_hz + BUS_HZ / 2) / BUS_HZ;
  if (self->max_non_turbo_ratio != 0)
    self->khz_per_ratio = tsc_hz / self->max_non_turbo_ratio / 1000;
}

void
pc_pt_settings_apply_config (PcPtSettings *self, guint64 config)
{
  guint64 mask = self->mtc_period_mask;

  self->has_time = (config & self->tsc_mask) != 0;
  self->has_branches = !(config & CONFIG_PASS_THROUGH) || (config & CONFIG_BRANCH);
  self->has_power_events = (config & CONFIG_PWR_EVT) != 0;
  self->has_ptwrite = (config & CONFIG_PTW) != 0;
  self->mtc_period = mask != 0 ? ((config & mask) >> __builtin_ctzll (mask)) & 15 : 0;
}

guint64
pc_pt_settings_tsc_to_ns (const PcPtSettings *self, guint64 tsc)
{
  guint64 low = tsc & ((G_GUINT64_CONSTANT (1) << self->time_shift) - 1);

  return self->time_zero + (tsc >> self->time_shift) * self->time_mult
         + ((low * self->time_mult) >> self->time_shift);
}

guint64
pc_pt_settings_ns_to_tsc (const PcPtSettings *self, guint64 time_ns)
{
  return ns_to_ticks (self, time_ns - self->time_zero);
}

guint32
pc_pt_settings_ratio_to_mhz (const PcPtSettings *self, guint8 ratio)
{
  return (ratio * self->khz_per_ratio + 500) / 1000;
}

guint16
pc_pt_settings_ratio_to_percent (const PcPtSettings *self, guint8 ratio)
{
  return self->max_non_turbo_ratio != 0 ? (5 + 1000 * ratio / self->max_non_turbo_ratio) / 10 : 0;
}
