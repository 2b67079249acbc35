#include "config.h"

#include "format/pc-inflater.h"

#include <glib/gi18n.h>
#include <zstd.h>

struct _PcInflater
{
  PcFramer framer;
  ZSTD_DStream *stream;
  ZSTD_inBuffer input;
  gboolean has_input;  /* zstd may hold back output after it has taken all input */
  guint64 packed_size; /* what zstd has taken, so that a bomb earns nothing by its unread rest */
  guint64 unpacked_size;
};

PcInflater *
pc_inflater_new (PcParser *parser)
{
  PcInflater *self = g_new0 (PcInflater, 1);

  pc_framer_init (&self->framer, parser);
  self->stream = ZSTD_createDStream ();
  if (self->stream == NULL)
    g_error ("Out of memory");
  return self;
}

void
pc_inflater_free (PcInflater *self)
{
  pc_framer_clear (&self->framer);
  ZSTD_freeDStream (self->stream);
  g_free (self);
}

PcFramer *
pc_inflater_get_framer (PcInflater *self)
{
  return &self->framer;
}

void
pc_inflater_reset (PcInflater *self)
{
  ZSTD_DCtx_reset (self->stream, ZSTD_reset_session_only);
  self->has_input = self->framer.at_end = FALSE;
}

gboolean
pc_inflater_feed (PcInflater *self, PcRecordType type, PcCursor body, GError **error)
{
  guint64 size = type == PC_RECORD_COMPRESSED2 ? pc_cursor_u64 (&body) : body.left;

  if (size > body.left)
    {
      g_set_error_literal (error, PC_ERROR, PC_ERROR_DAMAGED,
                           _("its payload is larger than the record"));
      return FALSE;
    }
  self->input = (ZSTD_inBuffer){ body.data, size, 0 };
  self->has_input = TRUE;
  return TRUE;
}

gboolean
pc_inflater_has_input (const PcInflater *self)
{
  return self->has_input;
}

gboolean
pc_inflater_run (PcInflater *self, GError **error)
{
  ZSTD_outBuffer output = { 0 };
  gsize start = self->input.pos;
  size_t result;

  output.dst = pc_framer_make_room (&self->framer, &output.size);
  result = ZSTD_decompressStream (self->stream, &output, &self->input);
  if (ZSTD_isError (result))
    {
      self->has_input = FALSE;
      g_set_error_literal (error, PC_ERROR, PC_ERROR_DAMAGED, ZSTD_getErrorName (result));
      return FALSE;
    }

  self->framer.end += output.pos;
  self->packed_size += self->input.pos - start;
  self->unpacked_size += output.pos;
  self->has_input = self->input.pos < self->input.size || output.pos == output.size;
  if (self->unpacked_size > (PC_MAX_INFLATED_MIB << 20) + PC_MAX_INFLATION * self->packed_size)
    {
      g_set_error (
          error, PC_ERROR, PC_ERROR_LIMIT,
          _("The compressed records unpack to more than the limit of %u MiB plus %u times their size."),
             PC_MAX_INFLATED_MIB, PC_MAX_INFLATION);
      return FALSE;
    }
  return TRUE;
}
