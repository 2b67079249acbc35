/* A set of CPU numbers. Immutable. NULL stands for all CPUs, the unknown one (-1) included. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

#define PC_CPU_SET_MAX_CPU 65535

typedef struct _PcCpuSet PcCpuSet;

/* From perf's spelling, "0,2-3". The error names the part that is wrong. */
PcCpuSet *pc_cpu_set_parse (const char *text, GError **error);
PcCpuSet *pc_cpu_set_new (const gint32 *cpus, guint n_cpus);
PcCpuSet *pc_cpu_set_ref (PcCpuSet *self);
void pc_cpu_set_unref (PcCpuSet *self);

gboolean pc_cpu_set_contains (const PcCpuSet *self, gint32 cpu);
char *pc_cpu_set_to_string (const PcCpuSet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcCpuSet, pc_cpu_set_unref)

G_END_DECLS
