/* Writes perf.data files for tests and examples. It shares no parsing code with the product. */

#pragma once

#include "format/pc-record.h"

G_BEGIN_DECLS

typedef struct _PcBuilder PcBuilder;

typedef enum
{
  PC_BUILD_BIG_ENDIAN = 1 << 0,
  PC_BUILD_PIPE = 1 << 1,
  PC_BUILD_ZSTD = 1 << 2,       /* kernel records in type 81 records, straddling them */
  PC_BUILD_ZSTD2 = 1 << 3,      /* the same in type 83 */
  PC_BUILD_UNFINISHED = 1 << 4, /* as a killed recorder leaves it */
  PC_BUILD_32_BIT = 1 << 5,
  PC_BUILD_OLD_MAGIC = 1 << 6,
} PcBuildFlags;

/* IDENTIFIER, IP, TID, TIME, CPU and PERIOD. */
#define PC_BUILD_USUAL_FIELDS                                                                      \
  (PC_SAMPLE_IDENTIFIER | PC_SAMPLE_IP | PC_SAMPLE_TID | PC_SAMPLE_TIME | PC_SAMPLE_CPU            \
   | PC_SAMPLE_PERIOD)

/* Who writes a record, and when. The id is the event's for that CPU, or for CPU 0 if it is -1. */
typedef struct
{
  guint event;
  gint64 time_ns;
  gint32 cpu;
  gint32 pid;
  gint32 tid;
} PcOrigin;

/* Only the fields that the event's attr asks for are written. */
typedef struct
{
  guint64 period;
  const guint64 *reads; /* running totals of the event and the n_reads - 1 events after it */
  guint n_reads;
  guint64 enabled_ns;
  guint64 running_ns;
  const void *raw; /* padded here; written if not NULL, even where the attr lacks RAW */
  gsize raw_size;
  const void *aux; /* padded here */
  gsize aux_size;
} PcSampleFields;

/* The machine starts as "simulated", x86_64 or s390x by byte order, with no named PMUs. */
PcBuilder *pc_builder_new (PcBuildFlags flags, guint n_cpus);
void pc_builder_free (PcBuilder *self);

/* A NULL argument leaves that feature out. */
void pc_builder_set_machine (PcBuilder *self, const char *hostname, const char *arch,
                             const char *cpu_description, const char *cpuid);
void pc_builder_set_command_line (PcBuilder *self, const char *words);
void pc_builder_set_attr_size (PcBuilder *self, guint size);
void pc_builder_set_wall_clock (PcBuilder *self, guint64 wall_ns, guint64 clock_ns);
void pc_builder_add_pmu (PcBuilder *self, guint32 type, const char *name);
void pc_builder_add_group (PcBuilder *self, guint leader, guint n_members);

/* `format` is the text of the tracepoint's format file, with its "name:" and "ID:" lines. */
void pc_builder_add_tracepoint (PcBuilder *self, const char *system, const char *format);

/* Returns the event's index. It gets one id per CPU, and PC_ATTR_SAMPLE_ID_ALL. */
guint pc_builder_add_event (PcBuilder *self, const char *name, const PcAttr *attr);
guint64 pc_builder_get_id (PcBuilder *self, guint event, gint32 cpu);

void pc_builder_sample (PcBuilder *self, PcOrigin origin, const PcSampleFields *fields);
void pc_builder_comm (PcBuilder *self, PcOrigin origin, const char *name);
void pc_builder_fork (PcBuilder *self, PcOrigin child, gint32 parent_pid, gint32 parent_tid);

/* An ID_INDEX for all events so far: ring N is CPU N or, if `tid` is not -1, that thread. */
void pc_builder_id_index (PcBuilder *self, gint32 tid);

/* `origin` gives the CPU and tid; the payload is padded here. */
void pc_builder_auxtrace (PcBuilder *self, PcOrigin origin, guint32 ring, guint64 offset,
                          guint64 reference, const void *payload, gsize size);

/* Any other record: begin, its fields in the file's byte order, end. With an origin, the end adds
 * the trailer of a kernel record. */
void pc_builder_begin (PcBuilder *self, guint32 type, guint16 misc);
void pc_builder_u32 (PcBuilder *self, guint32 value);
void pc_builder_u64 (PcBuilder *self, guint64 value);
void pc_builder_bytes (PcBuilder *self, const void *bytes, gsize size);
void pc_builder_end (PcBuilder *self, const PcOrigin *origin);

/* Of the records so far. */
gsize pc_builder_get_size (PcBuilder *self);

GBytes *pc_builder_finish (PcBuilder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcBuilder, pc_builder_free)

G_END_DECLS
