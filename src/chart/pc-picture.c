#include "config.h"

#include "chart/pc-picture.h"

PcPicture *
pc_picture_new (PcSession *session, GPtrArray *tracks, PcRange range,
                const PcPictureOptions *options)
{
  return NULL;
}

PcPicture *
pc_picture_new_for_document (PcDocument *document, PcRange range)
{
  return NULL;
}

void
pc_picture_free (PcPicture *self)
{
}

gboolean
pc_picture_write (PcPicture *self, PcPictureFormat format, GOutputStream *stream,
                  GCancellable *cancellable, GError **error)
{
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED, "Pictures are not drawn yet");
  return FALSE;
}
