/* CPUs for which a command can be built on any machine. Listing them does not start libpfm4. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef enum
{
  PC_VENDOR_OTHER,
  PC_VENDOR_INTEL,
  PC_VENDOR_AMD,
  PC_VENDOR_IBM,
} PcVendor;

typedef enum
{
  PC_PT_NONE,
  PC_PT_WITH_BRANCHES_ONLY, /* Broadwell refuses branch=0 */
  PC_PT_FULL,
} PcPtSupport;

typedef struct
{
  const char *id;    /* libpfm4's core PMU, or the IBM Z family */
  const char *alias; /* easier to remember; may be NULL */
  const char *title;
  PcVendor vendor;
  guint n_counters; /* general-purpose ones per thread, with SMT on; 0 if unknown */
  PcPtSupport pt;
  const char *uncore; /* how the names of its other libpfm4 PMUs start; may be NULL */
} PcCpuModel;

const PcCpuModel *pc_cpu_model_list (guint *n_models);

/* By id or alias, in any case. */
const PcCpuModel *pc_cpu_model_find (const char *name);

G_END_DECLS
