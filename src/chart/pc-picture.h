/* A chart for a report, with title, axes and legend. Once made, any thread may write it. */

#pragma once

#include "model/pc-document.h"

G_BEGIN_DECLS

typedef enum
{
  PC_PICTURE_PNG,
  PC_PICTURE_SVG,
  PC_PICTURE_PDF,
} PcPictureFormat;

typedef struct _PcPicture PcPicture;

typedef struct
{
  gboolean per_cpu;
  gint64 bucket_ns; /* 0: as fits the picture */
  guint width;      /* in pixels or points; 0: the default */
  gboolean dark;
  const char *title; /* NULL: the file's name and machine */
} PcPictureOptions;

/* `tracks` holds PcTrack, top first. */
PcPicture *pc_picture_new (PcSession *session, GPtrArray *tracks, PcRange range,
                           const PcPictureOptions *options);

/* A copy of what the window shows, with its rows' settings and its baseline, over `range`. */
PcPicture *pc_picture_new_for_document (PcDocument *document, PcRange range);
void pc_picture_free (PcPicture *self);

gboolean pc_picture_write (PcPicture *self, PcPictureFormat format, GOutputStream *stream,
                           GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcPicture, pc_picture_free)

G_END_DECLS
