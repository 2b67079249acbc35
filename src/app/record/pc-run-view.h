/* Runs perf, shows how it goes, and opens the recording. Emits "finished" after each run, and
 * "elevate" when the user wants to try as administrator. Closing its window stops perf. */

#pragma once

#include <adwaita.h>

#include "record/pc-recorder.h"

G_BEGIN_DECLS

#define PC_TYPE_RUN_VIEW (pc_run_view_get_type ())
G_DECLARE_FINAL_TYPE (PcRunView, pc_run_view, PC, RUN_VIEW, AdwBin)

/* `caveats` is PcAdvice that is shown if there is a recording; it may be NULL. */
void pc_run_view_start (PcRunView *self, const PcPlan *plan, PcTarget *target, GPtrArray *caveats);

/* Shows why there will be no run. */
void pc_run_view_refuse (PcRunView *self, GPtrArray *advice, const PcTarget *target);

/* Of the last run; NULL during one. */
const PcOutcome *pc_run_view_get_outcome (PcRunView *self);

G_END_DECLS
