/* Trace Event JSON. Viewers group by process and thread, so each track is a process and each of its
 * CPUs a thread. Times are microseconds with three decimals. */

#include "config.h"

#include "export/pc-plain.h"
#include "export/pc-writer.h"

/* Perfetto takes a thread's number to be unique in the trace, and treats 0 as the idle task. */
static gint64
get_tid (PcWriter *writer, const PcExportRow *row)
{
  gint64 n_tracks = writer->export->tracks->len;

  return (row->cpu + 2) * n_tracks + row->track + 1;
}

static void
write_process_names (PcWriter *writer)
{
  GPtrArray *tracks = writer->export->tracks;

  pc_writer_text (writer, "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
  for (guint i = 0; i < tracks->len; i++)
    {
      pc_writer_text (writer, i > 0 ? ",\n" : "\n");
      pc_writer_text (writer, "{\"ph\":\"M\",\"ts\":0,\"name\":\"process_name\",\"pid\":");
      pc_writer_index (writer, i + 1);
      pc_writer_text (writer, ",\"tid\":");
      pc_writer_index (writer, i + 1);
      pc_writer_text (writer, ",\"args\":{\"name\":");
      pc_writer_name (writer, pc_track_get_id (g_ptr_array_index (tracks, i)));
      pc_writer_text (writer, "}}");
    }
}

/* Leaves the event open, just before the value of its name. */
static void
open_event (PcWriter *writer, const PcExportRow *row, char phase, gint64 time_ns)
{
  pc_writer_text (writer, ",\n{\"ph\":\"");
  g_string_append_c (writer->text, phase);
  pc_writer_text (writer, "\",\"ts\":");
  pc_plain_append_fixed (writer->text, time_ns, 3);
  pc_writer_text (writer, ",\"pid\":");
  pc_writer_index (writer, row->track + 1);
  pc_writer_text (writer, ",\"tid\":");
  pc_writer_index (writer, get_tid (writer, row));
  pc_writer_text (writer, ",\"name\":");
}

/* "pt/frequency CPU 3" */
static void
write_lane_name (PcWriter *writer, const PcExportRow *row)
{
  pc_writer_name (writer, row->info->id);
  if (row->cpu < 0)
    return;

  g_string_truncate (writer->text, writer->text->len - 1);
  pc_writer_text (writer, " CPU ");
  pc_writer_index (writer, row->cpu);
  pc_writer_text (writer, "\"");
}

static void
name_thread_once (PcWriter *writer, const PcExportRow *row)
{
  gint64 tid = get_tid (writer, row);

  if (g_hash_table_contains (writer->seen, &tid))
    return;
  g_hash_table_add (writer->seen, g_memdup2 (&tid, sizeof tid));
  open_event (writer, row, 'M', 0);
  pc_writer_text (writer, "\"thread_name\",\"args\":{\"name\":");
  write_lane_name (writer, row);
  pc_writer_text (writer, "}}");
}

static void
write_span (PcWriter *writer, const PcExportRow *row)
{
  if (pc_range_length (row->span) == 0)
    return;

  name_thread_once (writer, row);
  open_event (writer, row, 'X', row->span.start_ns);
  if (row->value.type == PC_CELL_UNKNOWN)
    pc_writer_text (writer, "\"no value\"");
  else
    pc_writer_value (writer, row);
  pc_writer_text (writer, ",\"dur\":");
  pc_plain_append_fixed (writer->text, pc_range_length (row->span), 3);
  pc_writer_text (writer, "}");
}

static void
write_instant (PcWriter *writer, const PcExportRow *row)
{
  name_thread_once (writer, row);
  open_event (writer, row, 'i', MAX (row->time_ns, writer->export->range.start_ns));
  pc_writer_name (writer, row->info->id);
  pc_writer_text (writer, ",\"s\":\"t\",\"args\":{\"value\":");
  pc_writer_value (writer, row);
  pc_writer_text (writer, "}}");
}

/* A viewer holds a counter's value until the next, so it stands at the start of its stretch. */
static void
write_counter (PcWriter *writer, const PcExportRow *row)
{
  open_event (writer, row, 'C', row->span.start_ns);
  write_lane_name (writer, row);
  pc_writer_text (writer, ",\"args\":{\"value\":");
  pc_writer_value (writer, row);
  pc_writer_text (writer, "}}");
}

/* The format has no unknown counter value. A span beside the counter says where there is none. */
static void
write_row (PcWriter *writer, const PcExportRow *row)
{
  PcTrackKind kind = row->info->kind;
  gboolean is_known = row->value.type != PC_CELL_UNKNOWN;

  if (row->time_ns == PC_TIME_NONE || (kind == PC_TRACK_MARK && row->buckets == NULL))
    write_instant (writer, row);
  else if (row->value.type == PC_CELL_STATE || (!is_known && kind != PC_TRACK_STATE))
    write_span (writer, row);
  else if (is_known)
    write_counter (writer, row);
}

const PcWriterFormat pc_trace_format = { pc_plain_append_json_string, "null", write_process_names,
                                         write_row, "\n]}\n" };
