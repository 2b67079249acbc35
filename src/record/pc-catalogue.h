/* Every event that can be picked for a target: libpfm4's, perf's, the kernel's and those of IBM Z.
 * Immutable once built. Building and searching take a while, so the main thread does neither. */

#pragma once

#include "record/pc-pfm-event.h"

G_BEGIN_DECLS

typedef struct
{
  char *name; /* "skl", "software", "z16" */
  char *title;
  const PcPfmPmu *pfm; /* NULL if its events are for -e */
  gboolean is_on_target;
  guint first_entry, n_entries;
} PcEventSource;

typedef struct
{
  const PcEventSource *source;
  const char *name; /* "EVENT:UMASK" for libpfm4; otherwise all that -e takes */
  const char *description;
  const char *unit_mask; /* these two are NULL unless it names one */
  const char *unit_mask_description;
  int pfm_index;
} PcCatalogueEntry;

typedef struct
{
  PcTarget *target;
  GPtrArray *sources; /* PcEventSource, the target's first */
  GArray *entries;    /* PcCatalogueEntry, by source */
  GStringChunk *strings;
  gboolean has_core_table; /* libpfm4 knows the target's CPU */
} PcCatalogue;

PcCatalogue *pc_catalogue_new (PcTarget *target);
PcCatalogue *pc_catalogue_ref (PcCatalogue *self);
void pc_catalogue_unref (PcCatalogue *self);

/* By its name or by that of one of its boxes. */
const PcEventSource *pc_catalogue_find_source (const PcCatalogue *self, const char *name);

/* The entries that hold every word of the query, in any case; * and ? are wildcards. Those of the
 * target come first, and within each part those that match by name. `source` may be NULL. */
GPtrArray *pc_catalogue_search (const PcCatalogue *self, const PcEventSource *source,
                                const char *query);

/* The box that the query names, or NULL. */
const char *pc_event_source_find_box (const PcEventSource *source, const char *query);

/* The text for a plan. `box` is one of the source's, or NULL for all of them. */
char *pc_catalogue_entry_get_text (const PcCatalogueEntry *self, const char *box);

/* The unit mask's description where it has one. */
const char *pc_catalogue_entry_get_summary (const PcCatalogueEntry *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcCatalogue, pc_catalogue_unref)

G_END_DECLS
