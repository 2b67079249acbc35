/* Shared by the builder's two halves: records, and the container around them. */

#pragma once

#include <zstd.h>

#include "builder/pc-builder.h"

G_BEGIN_DECLS

typedef struct
{
  char *name;
  PcAttr attr;
} PcBuiltEvent;

struct _PcBuilder
{
  PcBuildFlags flags;
  guint n_cpus;
  guint attr_size;
  GArray *events;
  GByteArray *features[32]; /* by bit; those that are lists lack their count so far */
  guint feature_counts[32];

  guint32 type; /* of the record being written */
  guint16 misc;
  GByteArray *record; /* its body */
  GByteArray *data;
  GByteArray *unpacked; /* kernel records that wait to be compressed */
  ZSTD_CStream *packer;
};

/* Appends the low `size` bytes of `value` in the file's byte order. */
void pc_builder_put (const PcBuilder *self, GByteArray *bytes, guint64 value, guint size);
void pc_builder_pad (GByteArray *bytes, guint alignment);
void pc_builder_flush (PcBuilder *self);

G_END_DECLS
