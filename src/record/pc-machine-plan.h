/* The plan behind "Record this machine": the most that is permitted here, with no silent fallback.
 */

#pragma once

#include "record/pc-plan.h"

G_BEGIN_DECLS

/* `with_hardware` is FALSE for a second try. What had to be left out is added to `advice`. Waits,
 * so not for the main thread. */
PcPlan *pc_machine_plan_new (const PcTarget *target, gboolean elevate, gboolean with_hardware,
                             GPtrArray *advice);

G_END_DECLS
