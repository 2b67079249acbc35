/* The perf command that carries out a plan. Building one can start libpfm4. */

#pragma once

#include "record/pc-perf-event.h"
#include "record/pc-pfm.h"
#include "record/pc-plan.h"

G_BEGIN_DECLS

/* A planned event as perf will see it. */
typedef struct
{
  char *text;             /* as in the plan */
  char *stock;            /* for -e */
  PcPerfEvent *perf;      /* `stock` taken apart, with its group's modifiers added */
  PcPfmEncoding encoding; /* its `pmu` is NULL unless the event is libpfm4's */
} PcStockEvent;

typedef struct
{
  GStrv argv;
  GPtrArray *events;        /* PcStockEvent, in the plan's order */
  const char *pfm_obstacle; /* why --pfm-events cannot express the plan; NULL if it can */
} PcPerfCommand;

PcPerfCommand *pc_perf_command_new (const PcPlan *plan, const PcTarget *target, GError **error);
void pc_perf_command_free (PcPerfCommand *self);

/* One line that a POSIX shell splits into the same words. */
char *pc_shell_join (const char *const *argv);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcPerfCommand, pc_perf_command_free)

G_END_DECLS
