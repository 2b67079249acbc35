/* A libpfm4 event on a target: its full name, and its spelling for a perf without libpfm4. */

#pragma once

#include "record/pc-pfm.h"
#include "record/pc-target.h"

G_BEGIN_DECLS

/* Whether the text of a planned event is libpfm4's "pmu::EVENT…". Does not start libpfm4. */
gboolean pc_pfm_event_is_named (const char *text);

gboolean pc_pfm_pmu_is_on (const PcPfmPmu *pmu, const PcTarget *target);

/* Puts the target's PMU that knows the event before a name without one, and checks the rest. */
char *pc_pfm_event_qualify (const char *text, const PcTarget *target, GError **error);

/* One argument for -e that makes perf build the same attr, with `text` as its name. */
char *pc_pfm_event_to_stock (const char *text, const PcPfmEncoding *encoding,
                             const PcTarget *target, GError **error);

G_END_DECLS
