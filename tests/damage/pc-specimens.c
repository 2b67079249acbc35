#include "config.h"

#include "damage/pc-specimens.h"

#include "pt/pc-pt-writer.h"
#include "s390/pc-s390-builder.h"

#define START_NS G_GINT64_CONSTANT (20000000000)
#define STEP_NS 100000

static PcOrigin
at (guint event, gint32 step)
{
  return (PcOrigin){ event, START_NS + step * STEP_NS, step % 2, 10, 10 + step % 3 };
}

static void
add_words (PcBuilder *builder, guint32 type, const PcOrigin *origin, const guint64 *words,
           guint n_words)
{
  pc_builder_begin (builder, type, 0);
  for (guint i = 0; i < n_words; i++)
    pc_builder_u64 (builder, words[i]);
  pc_builder_end (builder, origin);
}

static PcBuilder *
build_samples (guint flags)
{
  PcBuilder *builder = pc_builder_new (flags, 2);
  PcAttr attr = { .sample_period = 1,
                  .sample_type = PC_BUILD_USUAL_FIELDS | PC_SAMPLE_READ | PC_SAMPLE_CALLCHAIN,
                  .read_format = PC_READ_GROUP | PC_READ_ID | PC_READ_ENABLED | PC_READ_RUNNING };
  guint64 id = pc_builder_get_id (builder, 0, 0);
  PcOrigin last = at (0, 8);

  pc_builder_add_event (builder, "cycles", &attr);
  attr.config = 1;
  pc_builder_add_event (builder, "instructions", &attr);
  pc_builder_add_event (
      builder, "cache-misses",
      &(PcAttr){ .config = 3, .sample_period = 1, .sample_type = PC_BUILD_USUAL_FIELDS });
  pc_builder_add_group (builder, 0, 2);
  pc_builder_set_wall_clock (builder, 1700000000000000000, START_NS);
  pc_builder_id_index (builder, -1);
  pc_builder_comm (builder, at (0, 0), "make");
  pc_builder_fork (builder, at (0, 1), 10, 10);
  pc_builder_comm (builder, at (0, 4), "cc1");
  for (gint32 i = 1; i < 7; i++)
    {
      guint64 reads[] = { 1000 * i, 1500 * i };

      pc_builder_sample (builder, at (0, i), &(PcSampleFields){ 1, reads, 2, 100 * i, 80 * i });
      pc_builder_sample (builder, at (2, i), &(PcSampleFields){ 30 });
    }
  add_words (builder, PC_RECORD_FINISHED_ROUND, NULL, NULL, 0);
  add_words (builder, PC_RECORD_THROTTLE, &last, (guint64[]){ last.time_ns, id, id }, 3);
  add_words (builder, PC_RECORD_LOST, &last, (guint64[]){ id, 5 }, 2);
  return builder;
}

static PcBuilder *
build_stat (guint flags)
{
  PcBuilder *builder = pc_builder_new (flags, 2);

  pc_builder_add_event (builder, "cycles", &(PcAttr){ 0 });
  add_words (builder, PC_RECORD_THREAD_MAP, NULL, (guint64[]){ 1, 10, 0x6873, 0 }, 4);
  add_words (builder, PC_RECORD_CPU_MAP, NULL, (guint64[]){ 0x0001000000020000 }, 1);
  add_words (builder, PC_RECORD_STAT_CONFIG, NULL, (guint64[]){ 1, 2, 1 }, 3);
  for (guint64 round = 1; round < 4; round++)
    {
      for (gint32 cpu = 0; cpu < 2; cpu++)
        add_words (builder, PC_RECORD_STAT, NULL,
                   (guint64[]){ pc_builder_get_id (builder, 0, cpu), cpu, 900 * round, 100 * round,
                                70 * round },
                   5);
      add_words (builder, PC_RECORD_STAT_ROUND, NULL, (guint64[]){ 0, round * STEP_NS }, 2);
    }
  return builder;
}

static PcBuilder *
build_tracepoints (guint flags)
{
  static const char *const names[] = { "cpu_idle", "cpu_frequency" };
  PcBuilder *builder = pc_builder_new (flags, 2);

  for (guint event = 0; event < 2; event++)
    {
      g_autofree char *format =
          g_strdup_printf ("name: %s\nID: %u\nformat:\n"
                           "\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n\n"
                           "\tfield:u32 state;\toffset:8;\tsize:4;\tsigned:0;\n"
                           "\tfield:u32 cpu_id;\toffset:12;\tsize:4;\tsigned:0;\n\n"
                           "print fmt: \"state=%%lu\", (unsigned long)REC->state\n",
                           names[event], 300 + event);

      pc_builder_add_tracepoint (builder, "power", format);
      pc_builder_add_event (builder, NULL,
                            &(PcAttr){ PC_TYPE_TRACEPOINT, .config = 300 + event,
                                       .sample_period = 1,
                                       .sample_type = PC_BUILD_USUAL_FIELDS | PC_SAMPLE_RAW });
    }
  for (gint32 i = 0; i < 9; i++)
    {
      guint32 state = i % 3 == 0 ? 800000 * (guint32) (i + 1) : i % 3 == 1 ? 2 : G_MAXUINT32;
      guint32 raw[] = { 0, 0, GUINT32_TO_LE (state), GUINT32_TO_LE (i % 2) };

      pc_builder_sample (builder, at (i % 3 == 0, i),
                         &(PcSampleFields){ 1, .raw = raw, .raw_size = sizeof raw });
    }
  return builder;
}

static void
write_sleep (GByteArray *trace, gint64 time_ns)
{
  pt_synchronize (trace, time_ns, 20);
  pt_run (trace, time_ns, time_ns + 2000, 3);
  pt_cyc (trace, 400);
  pt_ptwrite (trace, 42, 8, TRUE);
  pt_address (trace, PT_FUP, 3, 0x401000);
  pt_hex (trace, "99 21 3d 00 20 99 20 3d 10 20");
  pt_mwait (trace, 0x20);
  pt_pwre (trace, 0x20, FALSE);
  pt_exstop (trace, FALSE);
  pt_time (trace, time_ns + 30000);
  pt_cbr (trace, 8);
  pt_pwrx (trace, 2, 2, 1);
  pt_overflow (trace);
}

static PcBuilder *
build_pt (guint mode)
{
  PcBuilder *builder =
      pt_recording_new (0, 2, PT_CONFIG_POWER | PT_CONFIG_CYC | PT_CONFIG_MTC_PERIOD (3));
  guint64 offsets[2] = { 0 };

  pt_recording_start (builder, mode);
  pt_recording_add_task_record (builder, PC_RECORD_ITRACE_START, 0, at (0, 0), 10, 10);
  pt_recording_add_task_record (builder, PC_RECORD_SWITCH_CPU_WIDE, 0, at (1, 1), 0, 0);
  for (gint32 i = 0; i < 3; i++)
    {
      g_autoptr (GByteArray) trace = g_byte_array_new ();

      write_sleep (trace, at (0, i).time_ns);
      pt_recording_add_aux (builder, at (0, i + 2), offsets[i % 2], trace->len, i == 0);
      pt_recording_add_trace (builder, at (0, i + 2), offsets[i % 2], trace->data, trace->len);
      offsets[i % 2] += trace->len;
    }
  return builder;
}

static PcBuilder *
build_counter_sets (guint flags)
{
  PcBuilder *builder = pc_z_builder_new (flags, 2, "3931");
  PcZSample sample = {
    0x3931, 3, 7, { 6, 2, 0, 4, 2 }, .duration_ns = STEP_NS, .values = { 9, 7, 5 }
  };

  pc_z_add_event (builder, "CF_DIAG", PC_Z_PMU_CF_DIAG, 0xbc000);
  pc_z_add_event (builder, "CRYPTO_ALL", PC_Z_PMU_PAI_CRYPTO, 0x1000);
  for (gint32 i = 1; i < 4; i++)
    {
      sample.loss_flags = i == 2 ? 0x08 : 0;
      pc_z_write_counter_sets (builder, at (0, i), &sample);
      pc_z_write_pai_list (builder, at (1, i), (guint64[]){ 0, 4, 0, 6 }, 4);
    }
  return builder;
}

static PcBuilder *
build_sampling (guint flags)
{
  PcBuilder *builder = pc_z_builder_new (flags, 2, "3931");
  g_autoptr (GByteArray) block = g_byte_array_new ();

  pc_z_add_event (builder, "rbd000", PC_TYPE_RAW, 0xbd000);
  pc_z_announce_sampling (builder);
  pc_builder_comm (builder, at (0, 0), "make");
  pc_z_encode_block (block, "uukwx", 10, at (0, 2).time_ns, 3);
  pc_builder_auxtrace (builder, at (0, 2), 0, 0, 0, block->data, block->len);
  return builder;
}

static const struct
{
  const char *name;
  PcBuilder *(*build) (guint variant);
  guint variant;
} specimens[] = {
  { "samples", build_samples, 0 },
  { "samples-big-endian-pipe", build_samples, PC_BUILD_BIG_ENDIAN | PC_BUILD_PIPE },
  { "samples-zstd", build_samples, PC_BUILD_ZSTD },
  { "samples-zstd2-unfinished", build_samples, PC_BUILD_ZSTD2 | PC_BUILD_UNFINISHED },
  { "stat", build_stat, 0 },
  { "tracepoints", build_tracepoints, 0 },
  { "tracepoints-pipe", build_tracepoints, PC_BUILD_PIPE },
  { "pt", build_pt, 0 },
  { "pt-snapshots", build_pt, PT_SNAPSHOTS },
  { "s390-counters", build_counter_sets, 0 },
  { "s390-sampling", build_sampling, 0 },
};

guint
pc_specimens_count (void)
{
  return G_N_ELEMENTS (specimens);
}

const char *
pc_specimen_get_name (guint index)
{
  return specimens[index].name;
}

GBytes *
pc_specimen_build (guint index)
{
  g_autoptr (PcBuilder) builder = specimens[index].build (specimens[index].variant);

  return pc_builder_finish (builder);
}
