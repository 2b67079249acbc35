/* What the export formats share. Each turns rows into text, and pc_export_write() sends it on. */

#pragma once

#include "export/pc-export-rows.h"

G_BEGIN_DECLS

typedef struct _PcWriter PcWriter;

typedef struct
{
  void (*quote) (GString *text, const char *string);
  const char *unknown; /* stands for a value that is not known */

  void (*begin) (PcWriter *writer);
  void (*row) (PcWriter *writer, const PcExportRow *row);
  const char *end;
} PcWriterFormat;

struct _PcWriter
{
  const PcWriterFormat *format;
  const PcExport *export; /* without stacks */
  const PcDataset *dataset;
  GString *text; /* not sent yet */
  guint64 n_rows;

  GHashTable *quoted; /* a name's address → its quoted form */
  GHashTable *seen;   /* of gint64, for the format to use */
  GString *label;
};

extern const PcWriterFormat pc_csv_format;
extern const PcWriterFormat pc_json_format;
extern const PcWriterFormat pc_trace_format;

/* Appends a string that lives as long as the session, quoted. It is quoted only once. */
void pc_writer_name (PcWriter *self, const char *name);

/* A time, CPU or thread; a negative one is unknown. */
void pc_writer_index (PcWriter *self, gint64 number);

/* NAN is unknown. */
void pc_writer_real (PcWriter *self, double value);
void pc_writer_value (PcWriter *self, const PcExportRow *row);

static inline void
pc_writer_text (PcWriter *self, const char *text)
{
  g_string_append_len (self->text, text, strlen (text));
}

static inline const PcTask *
pc_writer_get_task (PcWriter *self, const PcExportRow *row)
{
  return &g_array_index (self->dataset->tasks, PcTask, row->task);
}

G_END_DECLS
