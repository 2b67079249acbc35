#include "config.h"

#include "export/pc-export.h"

#include <glib/gi18n.h>
#include <math.h>

#include "export/pc-plain.h"
#include "export/pc-writer.h"
#include "model/pc-units.h"

#define FLUSH_SIZE ((gsize) 128 * 1024)

/* Buckets can be slow to come and a format may pass rows over, so Cancel does not wait for text. */
#define ROWS_PER_REPORT 256

void
pc_writer_name (PcWriter *self, const char *name)
{
  GString *quoted = g_hash_table_lookup (self->quoted, name);

  if (quoted == NULL)
    {
      quoted = g_string_new (NULL);
      self->format->quote (quoted, name);
      g_hash_table_insert (self->quoted, (gpointer) name, quoted);
    }
  g_string_append_len (self->text, quoted->str, quoted->len);
}

void
pc_writer_index (PcWriter *self, gint64 number)
{
  if (number >= 0)
    pc_plain_append_count (self->text, number);
  else
    pc_writer_text (self, self->format->unknown);
}

void
pc_writer_real (PcWriter *self, double value)
{
  if (isfinite (value))
    pc_plain_append_real (self->text, value);
  else
    pc_writer_text (self, self->format->unknown);
}

void
pc_writer_value (PcWriter *self, const PcExportRow *row)
{
  switch (row->value.type)
    {
    case PC_CELL_UNKNOWN:
      pc_writer_text (self, self->format->unknown);
      break;
    case PC_CELL_INTEGER:
      pc_plain_append_count (self->text, row->value.integer);
      break;
    case PC_CELL_REAL:
      pc_writer_real (self, row->value.real);
      break;
    case PC_CELL_STATE:
      pc_writer_name (self,
                      g_array_index (row->info->states, PcStateInfo, row->value.integer).name);
      break;
    case PC_CELL_LABEL:
      g_string_truncate (self->label, 0);
      row->info->label (row->value.integer, self->label);
      self->format->quote (self->text, self->label->str);
      break;
    }
}

static void
add_expanded (GPtrArray *expanded, GHashTable *seen, PcTrack *track)
{
  if (pc_track_get_kind (track) == PC_TRACK_STACK)
    for (guint i = 0; i < pc_track_get_n_parts (track); i++)
      add_expanded (expanded, seen, pc_track_get_part (track, i));
  else if (g_hash_table_add (seen, (gpointer) pc_track_get_id (track)))
    g_ptr_array_add (expanded, g_object_ref (track));
}

GPtrArray *
pc_export_expand_stacks (GPtrArray *tracks)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *expanded = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < tracks->len; i++)
    add_expanded (expanded, seen, g_ptr_array_index (tracks, i));
  return expanded;
}

gboolean
pc_export_check_buckets (PcRange range, gint64 interval_ns, GError **error)
{
  gint64 length_ns = pc_range_length (range);
  g_autofree char *wanted = NULL;
  g_autofree char *limit = NULL;

  if (interval_ns == 0 || (length_ns - 1) / interval_ns < PC_EXPORT_MAX_BUCKETS)
    return TRUE;

  wanted = pc_format_count ((length_ns - 1) / interval_ns + 1);
  limit = pc_format_count (PC_EXPORT_MAX_BUCKETS);
  g_set_error (
      error, PC_ERROR, PC_ERROR_LIMIT,
      _("That would be %s buckets, and the limit is %s. Choose a longer interval or a shorter time."),
         wanted, limit);
  return FALSE;
}

static gboolean
send_text (PcWriter *writer, GOutputStream *stream, PcProgress *progress, GError **error)
{
  gboolean sent =
      g_output_stream_write_all (stream, writer->text->str, writer->text->len, NULL,
                                 progress != NULL ? progress->cancellable : NULL, error);

  g_string_truncate (writer->text, 0);
  return sent;
}

static double
fraction_done (PcRange range, gint64 time_ns)
{
  if (time_ns <= range.start_ns)
    return 0;
  return (double) (time_ns - range.start_ns) / pc_range_length (range);
}

static gboolean
write_rows (PcWriter *writer, GOutputStream *stream, PcProgress *progress, GError **error)
{
  g_autoptr (PcExportRows) rows = pc_export_rows_new (writer->export);
  const PcExportRow *row;

  writer->format->begin (writer);
  for (; (row = pc_export_rows_next (rows)) != NULL; writer->n_rows++)
    {
      if (writer->n_rows % ROWS_PER_REPORT == 0
          && !pc_progress_report (progress, fraction_done (writer->export->range, row->time_ns),
                                  error))
        return FALSE;
      writer->format->row (writer, row);
      if (writer->text->len >= FLUSH_SIZE && !send_text (writer, stream, progress, error))
        return FALSE;
    }
  pc_writer_text (writer, writer->format->end);
  return send_text (writer, stream, progress, error) && pc_progress_report (progress, 1, error);
}

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

gboolean
pc_export_write (const PcExport *self, GOutputStream *stream, PcProgress *progress, GError **error)
{
  static const PcWriterFormat *const formats[] = {
    [PC_EXPORT_CSV] = &pc_csv_format,
    [PC_EXPORT_JSON] = &pc_json_format,
    [PC_EXPORT_TRACE] = &pc_trace_format,
  };
  g_autoptr (GPtrArray) tracks = pc_export_expand_stacks (self->tracks);
  g_autoptr (GString) text = g_string_sized_new (FLUSH_SIZE);
  g_autoptr (GString) label = g_string_new (NULL);
  g_autoptr (GHashTable) quoted = g_hash_table_new_full (NULL, NULL, NULL, free_string);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  PcExport export = *self;
  PcWriter writer = {
    .format = formats[self->format],
    .export = &export,
    .dataset = pc_session_get_dataset (self->session),
    .text = text,
    .quoted = quoted,
    .seen = seen,
    .label = label,
  };

  export.tracks = tracks;
  return pc_export_check_buckets (self->range, self->interval_ns, error)
         && write_rows (&writer, stream, progress, error);
}
