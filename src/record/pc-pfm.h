/* The one door to libpfm4, which starts on first use. Any thread may call these, but they can wait,
 * so the main thread does not. Strings that are const belong to libpfm4 and last for ever. */

#pragma once

#include "record/pc-advice.h"

G_BEGIN_DECLS

typedef enum
{
  PC_PFM_PMU_CORE,
  PC_PFM_PMU_UNCORE,
  PC_PFM_PMU_GENERIC,
} PcPfmPmuKind;

/* A PMU, or all numbered copies of one uncore box under their common name. */
typedef struct
{
  char *name;
  char *description;
  PcPfmPmuKind kind;
  gboolean is_present;
  GPtrArray *boxes; /* libpfm4's names; just one unless it is folded */
  int first_event;  /* of the first box */
} PcPfmPmu;

typedef struct
{
  const char *name;
  const char *description;
  const char *equivalent; /* may be NULL */
  guint64 code;
  gboolean is_default;
  gboolean is_precise;
  gboolean is_number; /* a modifier that is no switch */
} PcPfmAttribute;

typedef struct
{
  PcPfmAttribute about;
  GArray *unit_masks; /* PcPfmAttribute */
  GArray *modifiers;  /* PcPfmAttribute */
} PcPfmEvent;

/* What of a perf_event_attr libpfm4 fills in. */
typedef struct
{
  const PcPfmPmu *pmu;
  const char *box;        /* NULL for every box of a folded PMU */
  gboolean is_type_known; /* not for an uncore PMU that this machine lacks */
  guint32 type;
  guint64 config, config1, config2;
  guint64 period, frequency_hz; /* at most one is not 0 */
  guint precise;
  gboolean user, kernel, hypervisor, host, guest, pinned, exclusive;
  gboolean names_cpu;
} PcPfmEncoding;

/* Lets libpfm4 encode for other CPUs than this one. It only sets an environment variable, so main()
 * calls it before any thread runs. */
void pc_pfm_prepare (void);
gboolean pc_pfm_is_started (void);

/* PcPfmPmu in libpfm4's order. The array lasts for ever. */
GPtrArray *pc_pfm_get_pmus (void);

/* By its common name, with `box` set to NULL if it is folded, or by a box's name. In any case. */
const PcPfmPmu *pc_pfm_find_pmu (const char *name, const char **box);

/* The event with that index, then the next index of its PMU, or -1. */
PcPfmEvent *pc_pfm_describe (const PcPfmPmu *pmu, int index);
int pc_pfm_get_next (int index);
void pc_pfm_event_free (PcPfmEvent *self);

/* `text` is "pmu::EVENT:…". If there is no such event, the code is PC_PLAN_ERROR_UNKNOWN_NAME. */
gboolean pc_pfm_encode (const char *text, PcPfmEncoding *encoding, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcPfmEvent, pc_pfm_event_free)

G_END_DECLS
