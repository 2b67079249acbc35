/* A piece of a trace as perf saved it, and a small window through which to read it. */

#pragma once

#include "format/pc-source.h"

G_BEGIN_DECLS

/* perf pads each payload with zeros to a multiple of 8 bytes. */
#define PC_PT_MAX_PADDING 7

typedef struct
{
  PcExtent extent;   /* the size includes padding */
  guint8 *bytes;     /* a copy, for a payload that has no place in the file; otherwise NULL */
  guint64 offset;    /* in the ring buffer's stream, which has no padding */
  guint64 reference; /* the TSC when it was saved */
} PcPtPayload;

/* Set `source` and zero the rest. */
typedef struct
{
  const PcSource *source;
  GCancellable *cancellable;
  GError *error; /* once set, nothing more is read */

  guint8 *buffer;
  const PcPtPayload *payload;
  guint64 start;
  gsize size;
} PcPtWindow;

void pc_pt_window_clear (PcPtWindow *self);

/* The payload's bytes from `position` on: at least PC_PT_WINDOW_MIN of them, or all that are left.
 * NULL at the end and after an error. They stay valid until the next call. */
#define PC_PT_WINDOW_MIN 1024
const guint8 *pc_pt_window_read (PcPtWindow *self, const PcPtPayload *payload, guint64 position,
                                 gsize *size);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PcPtWindow, pc_pt_window_clear)

G_END_DECLS
