/* Writes Intel PT packets, and the records in which perf wraps them. It shares no code with the
 * product's scanner. */

#pragma once

#include "builder/pc-builder.h"

G_BEGIN_DECLS

/* The simulated processor has a 2 GHz TSC that starts with perf's clock, and a 40 MHz crystal. */
#define PT_TSC_PER_NS 2
#define PT_TSC_PER_CRYSTAL 50
#define PT_MAX_NON_TURBO_RATIO 20
#define PT_PMU_TYPE 8

/* Bits of attr.config. */
enum
{
  PT_CONFIG_PT = 1 << 0,
  PT_CONFIG_CYC = 1 << 1,
  PT_CONFIG_PWR_EVT = 1 << 4,
  PT_CONFIG_FUP_ON_PTW = 1 << 5,
  PT_CONFIG_MTC = 1 << 9,
  PT_CONFIG_TSC = 1 << 10,
  PT_CONFIG_PTW = 1 << 12,
  PT_CONFIG_BRANCH = 1 << 13,
};

#define PT_CONFIG_MTC_PERIOD(period) ((period) << 14)
#define PT_CONFIG_POWER                                                                            \
  (PT_CONFIG_PT | PT_CONFIG_TSC | PT_CONFIG_MTC | PT_CONFIG_PWR_EVT | PT_CONFIG_PTW                \
   | PT_CONFIG_FUP_ON_PTW)

/* First bytes of the packets that hold an address. */
enum
{
  PT_TIP = 0x0d,
  PT_TIP_PGE = 0x11,
  PT_TIP_PGD = 0x01,
  PT_FUP = 0x1d,
};

typedef enum
{
  PT_PER_THREAD = 1 << 0,
  PT_SNAPSHOTS = 1 << 1,
  PT_SCHED_SWITCH = 1 << 2, /* a tracepoint stands in for switch records */
} PtMode;

/* Bytes spelled in hexadecimal, such as "02 f3". */
void pt_hex (GByteArray *trace, const char *text);

void pt_psb (GByteArray *trace);
void pt_psbend (GByteArray *trace);
void pt_overflow (GByteArray *trace);
void pt_tsc (GByteArray *trace, guint64 tsc);
void pt_tma (GByteArray *trace, guint16 crystal_ticks, guint16 fast_counter);
void pt_mtc (GByteArray *trace, guint8 value);
void pt_cyc (GByteArray *trace, guint64 cycles);
void pt_cbr (GByteArray *trace, guint8 ratio);
void pt_address (GByteArray *trace, guint8 opcode, guint form, guint64 address);
void pt_ptwrite (GByteArray *trace, guint64 payload, guint size, gboolean with_ip);
void pt_mwait (GByteArray *trace, guint8 hints);
void pt_pwre (GByteArray *trace, guint8 hints, gboolean by_hardware);
void pt_exstop (GByteArray *trace, gboolean with_ip);
void pt_pwrx (GByteArray *trace, guint8 last_state, guint8 deepest_state, guint8 wake_reasons);

/* TSC and TMA for that time. */
void pt_time (GByteArray *trace, gint64 time_ns);

/* A whole PSB+. */
void pt_synchronize (GByteArray *trace, gint64 time_ns, guint8 ratio);

/* The MTC packets after one time, up to and including another. */
void pt_run (GByteArray *trace, gint64 from_ns, gint64 to_ns, guint mtc_period);

/* AUXTRACE_INFO's PC_AUXTRACE_INFO_WORDS words. */
void pt_fill_info (guint64 *words, PtMode mode);

/* Event 0 is the trace and event 1 tracks tasks. Add any others before pt_recording_start(). */
PcBuilder *pt_recording_new (PcBuildFlags flags, guint n_cpus, guint64 config);
void pt_recording_start (PcBuilder *builder, PtMode mode);

/* `origin` gives the CPU or, if that is -1, the thread, and when the bytes were saved. */
void pt_recording_add_trace (PcBuilder *builder, PcOrigin origin, guint64 offset,
                             const guint8 *bytes, gsize size);
void pt_recording_add_aux (PcBuilder *builder, PcOrigin origin, guint64 offset, guint64 size,
                           guint64 flags);

/* ITRACE_START, SWITCH or SWITCH_CPU_WIDE; `pid` and `tid` go into the body, if there is one. */
void pt_recording_add_task_record (PcBuilder *builder, PcRecordType type, guint16 misc,
                                   PcOrigin origin, gint32 pid, gint32 tid);

G_END_DECLS
