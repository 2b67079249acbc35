#include "config.h"

#include "export/dump/pc-s390-aux.h"

#include <errno.h>
#include <glib/gi18n.h>

#include "decode/s390/pc-s390-events.h"
#include "decode/s390/pc-s390-rows.h"
#include "export/pc-output.h"
#include "format/pc-reader.h"

/* A machine with hundreds of CPUs has more files than a process may have open, so one pass over the
 * recording writes only this many. */
#define MAX_OPEN_FILES 256

#define PADDING_SIZE 4
#define COPY_SIZE (256 * 1024)

typedef struct
{
  const PcDataset *dataset;
  const char *folder;
  PcProgress *progress;
  GHashTable *open;    /* PcOutput by file name */
  GHashTable *written; /* file names of earlier passes */
  gboolean needs_pass;
  gboolean has_sampling;
} Writer;

gboolean
pc_s390_aux_is_available (PcSession *session)
{
  return pc_session_find_table (session, PC_S390_COUNTER_SET_TABLE) != NULL
         || pc_session_find_track (session, "s390-sampling/busy") != NULL;
}

static gboolean
make_folder (const char *folder, GError **error)
{
  g_autofree char *name = g_filename_display_name (folder);
  int code;

  if (g_mkdir_with_parents (folder, 0777) == 0)
    return TRUE;
  code = errno;
  g_set_error (error, G_IO_ERROR, g_io_error_from_errno (code),
               _("The folder “%s” cannot be made: %s"), name, g_strerror (code));
  return FALSE;
}

/* Sets `stream` to NULL if the file belongs to another pass. */
static gboolean
find_stream (Writer *self, const char *kind, guint number, GOutputStream **stream, GError **error)
{
  g_autofree char *name = g_strdup_printf ("aux.%s.%02x", kind, number);
  PcOutput *output = g_hash_table_lookup (self->open, name);

  *stream = NULL;
  if (g_hash_table_contains (self->written, name))
    return TRUE;
  if (output == NULL && g_hash_table_size (self->open) == MAX_OPEN_FILES)
    {
      self->needs_pass = TRUE;
      return TRUE;
    }
  if (output == NULL)
    {
      g_autofree char *path = g_build_filename (self->folder, name, NULL);

      if (!make_folder (self->folder, error))
        return FALSE;
      output = pc_output_open (path, self->dataset->source, error);
      if (output == NULL)
        return FALSE;
      g_hash_table_insert (self->open, g_steal_pointer (&name), output);
    }
  *stream = pc_output_get_stream (output);
  return TRUE;
}

/* Like perf, this copies a payload without judging it. */
static gboolean
write_counter_sets (Writer *self, const PcRecord *record, GError **error)
{
  const PcHeader *header = self->dataset->header;
  gsize size = 0;
  const guint8 *payload = pc_s390_get_payload (header, &record->sample, &size);
  GOutputStream *stream;

  if (payload == NULL || size <= PADDING_SIZE || record->cpu < 0
      || pc_s390_classify_event (header, record->event, NULL) != PC_S390_EVENT_COUNTER_SETS)
    return TRUE;
  return find_stream (self, "ctr", record->cpu, &stream, error)
         && (stream == NULL
             || g_output_stream_write_all (stream, payload, size - PADDING_SIZE, NULL, NULL,
                                           error));
}

static gboolean
write_sampling_buffer (Writer *self, const PcRecord *record, GError **error)
{
  GCancellable *cancellable = self->progress != NULL ? self->progress->cancellable : NULL;
  PcExtent rest = record->auxtrace.payload;
  g_autofree guint8 *buffer = g_malloc (MIN (rest.size, COPY_SIZE));
  GOutputStream *stream;

  if (record->auxtrace.ring >= PC_MAX_CPUS)
    return TRUE;
  if (!find_stream (self, "smp", record->auxtrace.ring, &stream, error))
    return FALSE;
  while (stream != NULL && rest.size > 0)
    {
      PcExtent piece = { rest.part, rest.offset, MIN (rest.size, COPY_SIZE) };

      if (g_cancellable_set_error_if_cancelled (cancellable, error)
          || !pc_source_read (self->dataset->source, piece, buffer, error)
          || !g_output_stream_write_all (stream, buffer, piece.size, NULL, NULL, error))
        return FALSE;
      rest.offset += piece.size;
      rest.size -= piece.size;
    }
  return TRUE;
}

static gboolean
write_record (Writer *self, const PcRecord *record, GError **error)
{
  if (record->type == PC_RECORD_SAMPLE)
    return write_counter_sets (self, record, error);
  if (record->type == PC_RECORD_AUXTRACE && self->has_sampling)
    return write_sampling_buffer (self, record, error);
  self->has_sampling |= pc_s390_announces_sampling (record);
  return TRUE;
}

/* Flushing all first means that a full disk replaces none of them. */
static gboolean
commit_files (Writer *self, GError **error)
{
  GHashTableIter iter;
  gpointer name;
  gpointer output;

  g_hash_table_iter_init (&iter, self->open);
  while (g_hash_table_iter_next (&iter, NULL, &output))
    if (!g_output_stream_flush (pc_output_get_stream (output), NULL, error))
      return FALSE;

  g_hash_table_iter_init (&iter, self->open);
  while (g_hash_table_iter_next (&iter, &name, &output))
    {
      if (!pc_output_commit (output, error))
        return FALSE;
      g_hash_table_add (self->written, g_strdup (name));
      g_hash_table_iter_remove (&iter);
    }
  return TRUE;
}

static gboolean
run_pass (Writer *self, GError **error)
{
  PcSource *source = self->dataset->source;
  g_autoptr (GPtrArray) known_problems = pc_problems_new ();
  g_autoptr (PcReader) reader = pc_reader_new (source, known_problems, NULL, error);
  double size = pc_source_get_size (source);
  GError *read_error = NULL;
  const PcRecord *record;

  if (reader == NULL)
    return FALSE;
  self->needs_pass = FALSE;
  self->has_sampling = FALSE;
  while ((record = pc_reader_next (reader, &read_error)) != NULL)
    if (!write_record (self, record, error)
        || !pc_progress_report (self->progress, pc_reader_get_position (reader) / size, error))
      return FALSE;
  if (read_error != NULL)
    g_propagate_error (error, read_error);
  return read_error == NULL && commit_files (self, error);
}

gboolean
pc_s390_aux_write (PcSession *session, const char *folder, PcProgress *progress, GError **error)
{
  g_autoptr (GHashTable) open =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) pc_output_free);
  g_autoptr (GHashTable) written = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Writer writer = { pc_session_get_dataset (session), folder, progress, open, written, TRUE };

  while (writer.needs_pass)
    if (!run_pass (&writer, error))
      return FALSE;

  if (g_hash_table_size (written) > 0)
    return TRUE;
  g_set_error_literal (
      error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
      _("There is an aux file for each CPU, but the samples do not say which CPU they are from. Record with “perf record --sample-cpu”."));
  return FALSE;
}
