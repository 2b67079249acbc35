/* Names of IBM Z counters. Everything returned is static. Any thread may call these. */

#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct
{
  const char *family; /* "z16", or "any" */
  const char *set;    /* basic, problem_state, crypto, extended, mt_diag, pai_crypto or pai_nnpa */
  guint number;       /* equals the event's config */
  const char *name;   /* in capitals, as in sysfs */
  const char *description; /* translated; NULL if there is none */
} PcS390Counter;

/* "z10" to "z17", oldest first, then NULL. */
const char *const *pc_s390_list_families (void);

/* `machine_type` holds the digits as hex: 0x3931 is z16. NULL for an unknown machine. */
const char *pc_s390_get_family (guint machine_type);

/* With a NULL family only the counters that all machines share have names. NULL if it has none. */
const PcS390Counter *pc_s390_find_counter (const char *family, guint number);

/* A new array of the family's PcS390Counter and the shared ones, by number. */
GPtrArray *pc_s390_list_counters (const char *family);

G_END_DECLS
