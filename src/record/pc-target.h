/* The machine that a command is for: this one as found, or another as its CPU model implies.
 * Immutable, so any thread may read it. */

#pragma once

#include "record/pc-cpu-model.h"

G_BEGIN_DECLS

#define PC_PARANOID_UNKNOWN G_MININT

typedef struct
{
  char *name;
  guint32 type;
  gboolean is_uncore; /* counts for a whole socket, never for a task */
  GHashTable *events; /* name → terms */
  GHashTable *caps;   /* name → text; NULL where they are not known */
} PcTargetPmu;

typedef struct
{
  const PcCpuModel *model; /* NULL for this machine */
  PcVendor vendor;
  const char *s390_family; /* NULL if it has none */
  guint n_counters;        /* as in PcCpuModel */
  GPtrArray *pmus;         /* PcTargetPmu, by name */

  /* The rest is known only for this machine. */
  GStrv tracepoints; /* "sched:sched_switch", sorted; empty if they cannot be read */
  char *online_cpus; /* "0-7"; may be NULL */
  guint max_frequency_hz;
  int paranoid;
  gboolean has_sys_admin; /* capabilities that perf would have */
  gboolean has_perfmon;
  gboolean has_perf;
  gboolean has_pkexec;
} PcTarget;

/* Runs perf and reads files. Like perf, it honours SYSFS_PATH and PROCFS_PATH. */
PcTarget *pc_target_probe (void);
PcTarget *pc_target_new_for_model (const PcCpuModel *model);

/* "local", NULL or a CPU model's name. */
PcTarget *pc_target_new (const char *name, GError **error);
PcTarget *pc_target_ref (PcTarget *self);
void pc_target_unref (PcTarget *self);

const char *pc_target_get_title (const PcTarget *self);

/* As in perf, "uncore_imc" and "imc" also find uncore_imc_0. */
const PcTargetPmu *pc_target_find_pmu (const PcTarget *self, const char *name);

/* The PMU behind events such as cycles. NULL in most virtual machines. */
const PcTargetPmu *pc_target_get_core_pmu (const PcTarget *self);

/* `pattern` may hold * and ?. */
gboolean pc_target_has_tracepoint (const PcTarget *self, const char *pattern);

/* Whether perf may do, without pkexec, what needs perf_event_paranoid at or below `level`. */
gboolean pc_target_permits (const PcTarget *self, int level);

/* "uncore_imc" for "uncore_imc_0"; any other name is copied. */
char *pc_target_fold_pmu_name (const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcTarget, pc_target_unref)

G_END_DECLS
