/* What to record. The window edits one; the command line and presets fill one from text. */

#pragma once

#include "record/pc-event-list.h"

G_BEGIN_DECLS

#define PC_DEFAULT_FREQUENCY_HZ 4000 /* perf's own */
#define PC_DEFAULT_OUTPUT "perf.data"

typedef enum
{
  PC_MODE_FREQUENCY,
  PC_MODE_PERIOD,
  PC_MODE_COUNT, /* perf stat record */
} PcPlanMode;

typedef enum
{
  PC_WATCH_COMMAND,
  PC_WATCH_PROCESSES,
  PC_WATCH_CPUS,
  PC_WATCH_SYSTEM,
} PcPlanWatch;

typedef enum
{
  PC_CALL_GRAPH_NONE,
  PC_CALL_GRAPH_FP,
  PC_CALL_GRAPH_DWARF,
  PC_CALL_GRAPH_LBR,
} PcCallGraph;

/* Strings are never NULL. A field that the mode or `watch` does not use is kept and ignored. */
typedef struct
{
  GPtrArray *events; /* PcListedEvent */
  gboolean leader_sampling;
  PcPlanMode mode;
  guint64 frequency_hz;
  guint64 period;
  guint64 interval_ms;
  PcCallGraph call_graph;
  gboolean compress;
  gboolean snapshot; /* keep only the end of a trace */

  PcPlanWatch watch;
  GStrv workload;      /* may be empty unless it is what is watched */
  char *pids;          /* "12,345" */
  char *cpus;          /* "0,2-3" */
  guint64 duration_ms; /* 0: until the workload ends, or until stopped */

  char *folder; /* where perf runs; empty for the current one */
  char *output;
  gboolean pfm_form; /* use --pfm-events where it can express the events */
  gboolean elevate;  /* run perf through pkexec */
} PcPlan;

/* Plans are shared by reference within a thread; another thread gets a copy. */
PcPlan *pc_plan_new (void);
PcPlan *pc_plan_copy (const PcPlan *self);
PcPlan *pc_plan_ref (PcPlan *self);
void pc_plan_unref (PcPlan *self);

/* Replaces one of the plan's strings. */
void pc_plan_set_text (char **field, const char *text);
void pc_plan_set_workload (PcPlan *self, const char *const *argv);

gboolean pc_plan_is_cpu_wide (const PcPlan *self);

/* The first event on the PMU intel_pt, or NULL. */
PcListedEvent *pc_plan_find_pt (const PcPlan *self);

/* The output's absolute path. */
char *pc_plan_get_output_path (const PcPlan *self);

/* Numbers the output ("perf-2.data") until nothing has its name. Waits for the disk. */
void pc_plan_choose_fresh_output (PcPlan *self);

/* The highest CPU of a list such as "0,2-3". */
gboolean pc_plan_check_cpus (const char *cpus, guint *highest, GError **error);
gboolean pc_plan_check_pids (const char *pids, GError **error);

/* Sets a part of the plan from text. The keys are the command line's flags and those of presets:
 * events, leader-sampling, frequency, period, interval, call-graph, compress, snapshot, intel-pt,
 * all-cpus, cpu, pid, duration and output. Does not start libpfm4. */
gboolean pc_plan_set_option (PcPlan *self, const char *key, const char *value, GError **error);

/* Keys and values in turn that give a new plan the same events and ways of recording. */
GStrv pc_plan_list_options (const PcPlan *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcPlan, pc_plan_unref)

G_END_DECLS
