/* What a recording says about its machine and events. A pipe stream fills it in while it is read.
 */

#pragma once

#include "format/pc-event.h"

G_BEGIN_DECLS

typedef enum
{
  PC_CONTAINER_FILE,
  PC_CONTAINER_PIPE,
  PC_CONTAINER_DIRECTORY,
} PcContainer;

typedef struct
{
  guint32 type;
  char *name;
} PcPmu;

/* A tracepoint's format text, for libtraceevent. */
typedef struct
{
  char *system;
  char *name;
  guint64 id; /* attr.config of its event */
  GBytes *text;
} PcTracepoint;

/* Strings are printable UTF-8. What the file does not say is NULL, 0 or empty. */
typedef struct
{
  PcContainer container;
  gboolean big_endian;
  gboolean is_stat; /* from perf stat record: times count from its start, not on perf's clock */
  gboolean is_compressed;

  char *hostname;
  char *os_release;
  char *perf_version;
  char *arch;
  char *cpu_description;
  char *cpuid;
  guint n_cpus;
  GStrv command_line;

  GPtrArray *events;      /* PcEvent */
  GArray *pmus;           /* PcPmu */
  GStrv core_types;       /* the PMUs of a hybrid CPU */
  GArray *cpus;           /* gint32: those that perf stat watched; -1 is "any" */
  GPtrArray *tracepoints; /* PcTracepoint */
  gboolean tracing_big_endian;
  guint tracing_long_size;

  gboolean has_wall_clock;
  gint64 wall_offset_ns;  /* Unix time = time + this */
  gint64 first_sample_ns; /* as the recorder saw them; both may be 0 */
  gint64 last_sample_ns;
} PcHeader;

PcHeader *pc_header_new (void);
PcHeader *pc_header_ref (PcHeader *self);
void pc_header_unref (PcHeader *self);

/* Named from its attr for now. */
PcEvent *pc_header_add_event (PcHeader *self, const PcAttr *attr);

/* NULL if the file has no name for that attr.type. */
const char *pc_header_get_pmu_name (const PcHeader *self, guint32 type);
const PcTracepoint *pc_header_find_tracepoint (const PcHeader *self, const PcEvent *event);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcHeader, pc_header_unref)

G_END_DECLS
