/* A file that appears whole or not at all: a failed export leaves an older one as it was. */

#pragma once

#include "model/pc-session.h"

G_BEGIN_DECLS

typedef struct _PcOutput PcOutput;

/* NULL or "-" is standard output. Refuses to write over `recording`, which may be NULL. */
PcOutput *pc_output_open (const char *path, const PcSource *recording, GError **error);

/* Buffered; borrowed. */
GOutputStream *pc_output_get_stream (PcOutput *self);
gboolean pc_output_commit (PcOutput *self, GError **error);

/* Removes what was not committed. */
void pc_output_free (PcOutput *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcOutput, pc_output_free)

G_END_DECLS
