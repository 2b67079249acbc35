/* The rows of the CSV format with what its columns have no room for. json-glib would hold the whole
 * document in memory, so it only quotes the strings. */

#include "config.h"

#include "export/pc-plain.h"
#include "export/pc-writer.h"

static void
write_track (PcWriter *writer, PcTrack *track)
{
  const PcTrackInfo *info = pc_track_get_info (track);
  gint64 width_ns = pc_export_get_bucket_ns (writer->export, track);

  pc_writer_text (writer, "\n{\"id\":");
  pc_writer_name (writer, info->id);
  pc_writer_text (writer, ",\"kind\":");
  pc_writer_name (writer, pc_track_kind_to_string (info->kind));
  pc_writer_text (writer, ",\"unit\":");
  pc_writer_name (writer, info->unit);
  pc_writer_text (writer, ",\"interval_ns\":");
  pc_writer_index (writer, width_ns > 0 && !info->untimed ? width_ns : -1);
  pc_writer_text (writer, "}");
}

static void
write_heading (PcWriter *writer)
{
  const PcExport *export = writer->export;
  gboolean has_time = writer->dataset->has_time && pc_range_length (export->range) > 0;

  pc_writer_text (writer, "{\"start_ns\":");
  pc_writer_index (writer, has_time ? export->range.start_ns : -1);
  pc_writer_text (writer, ",\"end_ns\":");
  pc_writer_index (writer, has_time ? export->range.end_ns - 1 : -1);
  pc_writer_text (writer, ",\"tracks\":[");
  for (guint i = 0; i < export->tracks->len; i++)
    {
      if (i > 0)
        pc_writer_text (writer, ",");
      write_track (writer, g_ptr_array_index (export->tracks, i));
    }
  pc_writer_text (writer, "\n],\"rows\":[");
}

static void
write_states (PcWriter *writer, const PcExportRow *row)
{
  guint n_states = row->buckets->n_states;
  const PcStateStats *states = row->buckets->states + (gsize) row->bucket * n_states;

  pc_writer_text (writer, ",\"states\":[");
  for (guint i = 0; i < n_states; i++)
    {
      pc_writer_text (writer, i > 0 ? ",{\"name\":" : "{\"name\":");
      pc_writer_name (writer, g_array_index (row->info->states, PcStateInfo, i).name);
      pc_writer_text (writer, ",\"time_ns\":");
      pc_writer_index (writer, states[i].time_ns);
      pc_writer_text (writer, ",\"entries\":");
      pc_plain_append_count (writer->text, states[i].entries);
      pc_writer_text (writer, "}");
    }
  pc_writer_text (writer, "]");
}

static void
write_bucket_details (PcWriter *writer, const PcExportRow *row)
{
  pc_writer_text (writer, ",\"duration_ns\":");
  pc_writer_index (writer, pc_range_length (row->span));

  /* The share is a float, which has about six digits to give. */
  pc_writer_text (writer, ",\"gap_share\":");
  pc_writer_real (writer, (int) (row->buckets->gap_share[row->bucket] * 1e6 + 0.5) / 1e6);

  if (row->info->kind == PC_TRACK_LEVEL)
    {
      pc_writer_text (writer, ",\"min\":");
      pc_writer_real (writer, row->buckets->min[row->bucket]);
      pc_writer_text (writer, ",\"max\":");
      pc_writer_real (writer, row->buckets->max[row->bucket]);
    }
  else if (row->info->kind == PC_TRACK_STATE)
    write_states (writer, row);
}

static void
write_row (PcWriter *writer, const PcExportRow *row)
{
  const PcTask *task = pc_writer_get_task (writer, row);

  pc_writer_text (writer, writer->n_rows > 0 ? ",\n{\"time_ns\":" : "\n{\"time_ns\":");
  pc_writer_index (writer, row->time_ns);
  pc_writer_text (writer, ",\"cpu\":");
  pc_writer_index (writer, row->cpu);
  pc_writer_text (writer, ",\"tid\":");
  pc_writer_index (writer, task->tid);
  pc_writer_text (writer, ",\"track\":");
  pc_writer_name (writer, row->info->id);
  pc_writer_text (writer, ",\"value\":");
  pc_writer_value (writer, row);

  if (row->buckets != NULL)
    write_bucket_details (writer, row);
  else if (row->task == PC_TASK_UNKNOWN)
    pc_writer_text (writer, ",\"pid\":null,\"comm\":null");
  else
    {
      pc_writer_text (writer, ",\"pid\":");
      pc_writer_index (writer, task->pid);
      pc_writer_text (writer, ",\"comm\":");
      pc_writer_name (writer, task->name);
    }
  pc_writer_text (writer, "}");
}

const PcWriterFormat pc_json_format = { pc_plain_append_json_string, "null", write_heading,
                                        write_row, "\n]}\n" };
