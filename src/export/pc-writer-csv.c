#include "config.h"

#include "export/pc-writer.h"

static void
quote (GString *text, const char *string)
{
  pc_export_append_cell (text, string, ',');
}

static void
write_heading (PcWriter *writer)
{
  pc_writer_text (writer, "time_ns,cpu,tid,track,value\n");
}

static void
write_row (PcWriter *writer, const PcExportRow *row)
{
  pc_writer_index (writer, row->time_ns);
  g_string_append_c (writer->text, ',');
  pc_writer_index (writer, row->cpu);
  g_string_append_c (writer->text, ',');
  pc_writer_index (writer, pc_writer_get_task (writer, row)->tid);
  g_string_append_c (writer->text, ',');
  pc_writer_name (writer, row->info->id);
  g_string_append_c (writer->text, ',');
  pc_writer_value (writer, row);
  g_string_append_c (writer->text, '\n');
}

const PcWriterFormat pc_csv_format = { quote, "", write_heading, write_row, "" };
