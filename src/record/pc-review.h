/* What would go wrong with a plan on its target, found before perf runs. */

#pragma once

#include "record/pc-perf-command.h"

G_BEGIN_DECLS

typedef struct
{
  const PcPlan *plan;
  const PcTarget *target;
  const PcPerfCommand *command;
  GPtrArray *advice; /* PcAdvice; the checks add to it */
} PcReview;

/* All checks, as a new list of PcAdvice. Waits for the disk. */
GPtrArray *pc_review_plan (const PcPlan *plan, const PcTarget *target,
                           const PcPerfCommand *command);

void pc_review_events (PcReview *self);
void pc_review_pt (PcReview *self, const PcPerfEvent *event);

/* Advice that is given both before and after a run. `level` is the highest perf_event_paranoid that
 * permits the plan. */
void pc_advise_missing_perf (GPtrArray *advice);
void pc_advise_paranoid (GPtrArray *advice, const PcTarget *target, int level);
void pc_advise_unreadable_tracepoints (GPtrArray *advice);
void pc_advice_suggest_paranoid (PcAdvice *advice, int level);

/* An option of the event intel_pt/…/ that is on or off. */
typedef struct
{
  const char *term;
  const char *capability;  /* the file in caps/ that it needs; may be NULL */
  gboolean is_default;     /* perf turns it on where the CPU has it */
  const char *description; /* untranslated */
} PcPtOption;

const PcPtOption *pc_pt_option_list (guint *n_options);

/* Also TRUE where the target's capabilities are not known. */
gboolean pc_pt_option_is_supported (const PcPtOption *self, const PcTarget *target);

G_END_DECLS
