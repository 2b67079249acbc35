/* The parts of a recording around its records: preamble, attrs and feature sections. */

#pragma once

#include "format/pc-parser.h"
#include "format/pc-problems.h"

G_BEGIN_DECLS

typedef struct
{
  PcExtent records; /* of part 0; within the file */
  gboolean is_cut;  /* they end before the recording did, which is already among the problems */
} PcSections;

/* A parser that knows all that these parts say. */
PcParser *pc_sections_read (PcSections *self, const PcSource *source, GPtrArray *problems,
                            GError **error);

/* Reads one feature's bytes. Damage goes to `problems`; only a limit makes it fail. */
gboolean pc_sections_read_feature (PcParser *parser, const PcSource *source, guint feature,
                                   PcExtent extent, GPtrArray *problems, GError **error);

/* Takes over `cause`: a limit becomes the `error`, anything else a problem. FALSE for a limit. */
gboolean pc_sections_tolerate (GError *cause, GPtrArray *problems, GError **error);

G_END_DECLS
