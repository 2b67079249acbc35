/* The open files of one recording. Immutable, so any thread may read from it. It keeps reading the
 * same files when their names are deleted or replaced. */

#pragma once

#include "format/pc-error.h"

G_BEGIN_DECLS

typedef struct _PcSource PcSource;

/* Bytes of one part: 0 is the file with the header, the others are a directory's data.N. */
typedef struct
{
  guint part;
  guint64 offset;
  guint64 size;
} PcExtent;

/* `path` is a file, a directory or "-". What cannot seek is first copied to a nameless file. */
PcSource *pc_source_open (const char *path, GCancellable *cancellable, GError **error);
PcSource *pc_source_ref (PcSource *self);
void pc_source_unref (PcSource *self);

const char *pc_source_get_path (const PcSource *self);

/* The path as text for messages, or "standard input". */
const char *pc_source_get_name (const PcSource *self);
guint pc_source_get_n_parts (const PcSource *self);
guint64 pc_source_get_part_size (const PcSource *self, guint part);
guint64 pc_source_get_size (const PcSource *self);

/* Reads the whole extent or fails, as when the file has shrunk. */
gboolean pc_source_read (const PcSource *self, PcExtent extent, void *buffer, GError **error);

/* The quoted shell line that mends PC_ERROR_NOT_PERMITTED for `path`. May wait for the disk. */
char *pc_source_suggest_remedy (const char *path);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcSource, pc_source_unref)

G_END_DECLS
