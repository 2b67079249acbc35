#include "config.h"

#include "pc-pt-writer.h"

#define N_INFO_WORDS 18

static void
put (GByteArray *trace, guint64 value, guint size)
{
  for (guint i = 0; i < size; i++)
    g_byte_array_append (trace, &(guint8){ value >> 8 * i }, 1);
}

void
pt_hex (GByteArray *trace, const char *text)
{
  for (char *end; *text != '\0'; text = end)
    {
      put (trace, g_ascii_strtoull (text, &end, 16), 1);
      g_assert_true (end > text);
    }
}

void
pt_psb (GByteArray *trace)
{
  for (guint i = 0; i < 8; i++)
    pt_hex (trace, "02 82");
}

void
pt_psbend (GByteArray *trace)
{
  pt_hex (trace, "02 23");
}

void
pt_overflow (GByteArray *trace)
{
  pt_hex (trace, "02 f3");
}

void
pt_tsc (GByteArray *trace, guint64 tsc)
{
  put (trace, 0x19, 1);
  put (trace, tsc, 7);
}

void
pt_tma (GByteArray *trace, guint16 crystal_ticks, guint16 fast_counter)
{
  pt_hex (trace, "02 73");
  put (trace, crystal_ticks, 3);
  put (trace, fast_counter, 2);
}

void
pt_mtc (GByteArray *trace, guint8 value)
{
  put (trace, value << 8 | 0x59, 2);
}

void
pt_cyc (GByteArray *trace, guint64 cycles)
{
  guint64 rest = cycles >> 5;

  put (trace, cycles << 3 | (rest != 0) << 2 | 3, 1);
  for (; rest != 0; rest >>= 7)
    put (trace, rest << 1 | (rest >> 7 != 0), 1);
}

void
pt_cbr (GByteArray *trace, guint8 ratio)
{
  pt_hex (trace, "02 03");
  put (trace, ratio, 2);
}

void
pt_address (GByteArray *trace, guint8 opcode, guint form, guint64 address)
{
  put (trace, form << 5 | opcode, 1);
  put (trace, address, form == 6 ? 8 : MIN (2 * form, 6));
}

void
pt_ptwrite (GByteArray *trace, guint64 payload, guint size, gboolean with_ip)
{
  put (trace, 0x02, 1);
  put (trace, (with_ip ? 0x80 : 0) | (size == 8 ? 0x32 : 0x12), 1);
  put (trace, payload, size);
}

void
pt_mwait (GByteArray *trace, guint8 hints)
{
  pt_hex (trace, "02 c2");
  put (trace, hints, 4);
  put (trace, 1, 4);
}

void
pt_pwre (GByteArray *trace, guint8 hints, gboolean by_hardware)
{
  pt_hex (trace, by_hardware ? "02 22 80" : "02 22 00");
  put (trace, hints, 1);
}

void
pt_exstop (GByteArray *trace, gboolean with_ip)
{
  pt_hex (trace, with_ip ? "02 e2" : "02 62");
}

void
pt_pwrx (GByteArray *trace, guint8 last_state, guint8 deepest_state, guint8 wake_reasons)
{
  pt_hex (trace, "02 a2");
  put (trace, last_state << 4 | deepest_state, 1);
  put (trace, wake_reasons, 4);
}

void
pt_time (GByteArray *trace, gint64 time_ns)
{
  guint64 tsc = time_ns * PT_TSC_PER_NS;

  pt_tsc (trace, tsc);
  pt_tma (trace, tsc / PT_TSC_PER_CRYSTAL, tsc % PT_TSC_PER_CRYSTAL);
}

void
pt_synchronize (GByteArray *trace, gint64 time_ns, guint8 ratio)
{
  pt_psb (trace);
  pt_time (trace, time_ns);
  pt_cbr (trace, ratio);
  pt_psbend (trace);
}

void
pt_run (GByteArray *trace, gint64 from_ns, gint64 to_ns, guint mtc_period)
{
  gint64 period_ns = (PT_TSC_PER_CRYSTAL / PT_TSC_PER_NS) << mtc_period;

  for (gint64 number = from_ns / period_ns + 1; number <= to_ns / period_ns; number++)
    pt_mtc (trace, number);
}

void
pt_fill_info (guint64 *words, PtMode mode)
{
  const guint64 info[PC_AUXTRACE_INFO_WORDS] = {
    [0] = PT_PMU_TYPE,
    [1] = 31,
    [2] = (1u << 31) / PT_TSC_PER_NS,
    [4] = TRUE,
    [5] = PT_CONFIG_TSC,
    [6] = 1 << 11,
    [7] = mode & PT_PER_THREAD     ? 0
          : mode & PT_SCHED_SWITCH ? 1
                                   : 3,
    [8] = (mode & PT_SNAPSHOTS) != 0,
    [9] = !(mode & PT_PER_THREAD),
    [10] = PT_CONFIG_MTC,
    [11] = PT_CONFIG_MTC_PERIOD (15),
    [12] = 2 * PT_TSC_PER_CRYSTAL,
    [13] = 2,
    [14] = PT_CONFIG_CYC,
    [15] = PT_MAX_NON_TURBO_RATIO,
  };

  memcpy (words, info, sizeof info);
}

PcBuilder *
pt_recording_new (PcBuildFlags flags, guint n_cpus, guint64 config)
{
  PcBuilder *builder = pc_builder_new (flags, n_cpus);
  PcAttr trace = {
    .type = PT_PMU_TYPE,
    .config = config,
    .sample_period = 1,
    .sample_type = PC_BUILD_USUAL_FIELDS & ~PC_SAMPLE_PERIOD,
  };
  PcAttr tracking = trace;

  tracking.type = PC_TYPE_SOFTWARE;
  tracking.config = PC_SOFTWARE_DUMMY;
  tracking.flags = PC_ATTR_CONTEXT_SWITCH;
  pc_builder_add_pmu (builder, PT_PMU_TYPE, "intel_pt");
  pc_builder_add_event (builder, "intel_pt//", &trace);
  pc_builder_add_event (builder, "dummy:u", &tracking);
  return builder;
}

void
pt_recording_start (PcBuilder *builder, PtMode mode)
{
  guint64 words[PC_AUXTRACE_INFO_WORDS];

  pt_fill_info (words, mode);
  pc_builder_begin (builder, PC_RECORD_AUXTRACE_INFO, 0);
  pc_builder_u32 (builder, 1);
  pc_builder_u32 (builder, 0);
  for (guint i = 0; i < N_INFO_WORDS; i++)
    pc_builder_u64 (builder, words[i]);
  pc_builder_end (builder, NULL);
}

void
pt_recording_add_trace (PcBuilder *builder, PcOrigin origin, guint64 offset, const guint8 *bytes,
                        gsize size)
{
  pc_builder_auxtrace (builder, origin, MAX (origin.cpu, 0), offset, origin.time_ns * PT_TSC_PER_NS,
                       bytes, size);
}

void
pt_recording_add_aux (PcBuilder *builder, PcOrigin origin, guint64 offset, guint64 size,
                      guint64 flags)
{
  pc_builder_begin (builder, PC_RECORD_AUX, 0);
  pc_builder_u64 (builder, offset);
  pc_builder_u64 (builder, size);
  pc_builder_u64 (builder, flags);
  pc_builder_end (builder, &origin);
}

void
pt_recording_add_task_record (PcBuilder *builder, PcRecordType type, guint16 misc, PcOrigin origin,
                              gint32 pid, gint32 tid)
{
  pc_builder_begin (builder, type, misc);
  if (type != PC_RECORD_SWITCH)
    {
      pc_builder_u32 (builder, pid);
      pc_builder_u32 (builder, tid);
    }
  pc_builder_end (builder, &origin);
}
