/* What surrounds the records: attrs and features, as a file's sections or a pipe's records. */

#include "config.h"

#include "builder/pc-builder-private.h"

#include <string.h>

enum
{
  TRACING_DATA = 1,
  HOSTNAME = 3,
  ARCH = 6,
  N_CPUS = 7,
  CPU_DESCRIPTION = 8,
  CPUID = 9,
  COMMAND_LINE = 11,
  EVENT_NAMES = 12,
  PMUS = 16,
  GROUPS = 17,
  CLOCK_DATA = 29,
};

#define FILE_HEADER_SIZE 104

static GByteArray *
start_feature (PcBuilder *self, guint bit)
{
  g_clear_pointer (&self->features[bit], g_byte_array_unref);
  self->feature_counts[bit] = 0;
  return self->features[bit] = g_byte_array_new ();
}

static GByteArray *
add_item (PcBuilder *self, guint bit)
{
  GByteArray *list = self->features[bit] != NULL ? self->features[bit] : start_feature (self, bit);

  self->feature_counts[bit]++;
  return list;
}

static void
put_text (GByteArray *bytes, const char *text, gboolean terminated)
{
  g_byte_array_append (bytes, (const guint8 *) text, strlen (text) + terminated);
}

static void
put_string (PcBuilder *self, GByteArray *bytes, const char *text)
{
  gsize size = (strlen (text) + 64) / 64 * 64;
  g_autofree char *padded = g_strndup (text, size);

  pc_builder_put (self, bytes, size, 4);
  g_byte_array_append (bytes, (const guint8 *) padded, size);
}

static void
set_string (PcBuilder *self, guint bit, const char *text)
{
  if (text != NULL)
    put_string (self, start_feature (self, bit), text);
  else
    g_clear_pointer (&self->features[bit], g_byte_array_unref);
}

void
pc_builder_set_machine (PcBuilder *self, const char *hostname, const char *arch,
                        const char *cpu_description, const char *cpuid)
{
  set_string (self, HOSTNAME, hostname);
  set_string (self, ARCH, arch);
  set_string (self, CPU_DESCRIPTION, cpu_description);
  set_string (self, CPUID, cpuid);
}

void
pc_builder_set_command_line (PcBuilder *self, const char *words)
{
  g_auto (GStrv) list = g_strsplit (words, " ", -1);

  start_feature (self, COMMAND_LINE);
  for (guint i = 0; list[i] != NULL; i++)
    put_string (self, add_item (self, COMMAND_LINE), list[i]);
}

void
pc_builder_set_attr_size (PcBuilder *self, guint size)
{
  self->attr_size = size;
}

void
pc_builder_set_wall_clock (PcBuilder *self, guint64 wall_ns, guint64 clock_ns)
{
  GByteArray *bytes = start_feature (self, CLOCK_DATA);

  pc_builder_put (self, bytes, 1, 4);
  pc_builder_put (self, bytes, 1, 4);
  pc_builder_put (self, bytes, wall_ns, 8);
  pc_builder_put (self, bytes, clock_ns, 8);
}

void
pc_builder_add_pmu (PcBuilder *self, guint32 type, const char *name)
{
  GByteArray *bytes = add_item (self, PMUS);

  pc_builder_put (self, bytes, type, 4);
  put_string (self, bytes, name);
}

void
pc_builder_add_group (PcBuilder *self, guint leader, guint n_members)
{
  GByteArray *bytes = add_item (self, GROUPS);

  put_string (self, bytes, "{anon_group}");
  pc_builder_put (self, bytes, leader, 4);
  pc_builder_put (self, bytes, n_members, 4);
}

void
pc_builder_add_tracepoint (PcBuilder *self, const char *system, const char *format)
{
  GByteArray *bytes = add_item (self, TRACING_DATA);

  put_text (bytes, system, TRUE);
  pc_builder_put (self, bytes, 1, 4);
  pc_builder_put (self, bytes, strlen (format), 8);
  put_text (bytes, format, FALSE);
}

static void
put_tracing_preamble (PcBuilder *self, GByteArray *bytes)
{
  put_text (bytes, "\x17\x08\x44tracing0.6", TRUE);
  pc_builder_put (self, bytes, (self->flags & PC_BUILD_BIG_ENDIAN) != 0, 1);
  pc_builder_put (self, bytes, self->flags & PC_BUILD_32_BIT ? 4 : 8, 1);
  pc_builder_put (self, bytes, 4096, 4);
  put_text (bytes, "header_page", TRUE);
  pc_builder_put (self, bytes, 0, 8);
  put_text (bytes, "header_event", TRUE);
  pc_builder_put (self, bytes, 0, 8);
  pc_builder_put (self, bytes, 0, 4);
}

static void
put_attr (PcBuilder *self, GByteArray *target, guint event)
{
  const PcAttr *attr = &g_array_index (self->events, PcBuiltEvent, event).attr;
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  const guint64 before[] = { attr->config, attr->sample_period, attr->sample_type,
                             attr->read_format };
  const guint64 after[] = {
    0, attr->config1,          0, attr->branch_sample_type, attr->sample_regs_user,
    0, attr->sample_regs_intr, 0
  };
  guint64 flags = 0;

  /* A big-endian compiler puts the first bit field in the top bit. */
  for (guint bit = 0; bit < 64; bit++)
    flags |= ((attr->flags >> bit) & 1) << (self->flags & PC_BUILD_BIG_ENDIAN ? 63 - bit : bit);

  pc_builder_put (self, bytes, attr->type, 4);
  pc_builder_put (self, bytes, self->attr_size, 4);
  for (guint i = 0; i < G_N_ELEMENTS (before); i++)
    pc_builder_put (self, bytes, before[i], 8);
  pc_builder_put (self, bytes, flags, 8);
  for (guint i = 0; i < G_N_ELEMENTS (after); i++)
    pc_builder_put (self, bytes, after[i], 8);
  pc_builder_put (self, bytes, attr->aux_sample_size, 4);
  pc_builder_pad (bytes, self->attr_size);
  g_byte_array_append (target, bytes->data, self->attr_size);
}

static void
put_ids (PcBuilder *self, GByteArray *bytes, guint event)
{
  for (gint32 cpu = 0; cpu < (gint32) self->n_cpus; cpu++)
    pc_builder_put (self, bytes, pc_builder_get_id (self, event, cpu), 8);
}

static void
describe_events (PcBuilder *self)
{
  GByteArray *bytes = start_feature (self, EVENT_NAMES);

  pc_builder_put (self, bytes, self->events->len, 4);
  pc_builder_put (self, bytes, self->attr_size, 4);
  for (guint event = 0; event < self->events->len; event++)
    {
      const char *name = g_array_index (self->events, PcBuiltEvent, event).name;

      put_attr (self, bytes, event);
      pc_builder_put (self, bytes, self->n_cpus, 4);
      put_string (self, bytes, name != NULL ? name : "");
      put_ids (self, bytes, event);
    }

  bytes = start_feature (self, N_CPUS);
  pc_builder_put (self, bytes, self->n_cpus, 4);
  pc_builder_put (self, bytes, self->n_cpus, 4);
}

static GByteArray *
make_feature (PcBuilder *self, guint bit)
{
  GByteArray *bytes = g_byte_array_new ();

  if (bit == TRACING_DATA)
    put_tracing_preamble (self, bytes);
  if (self->feature_counts[bit] > 0)
    pc_builder_put (self, bytes, self->feature_counts[bit], 4);
  return g_byte_array_append (bytes, self->features[bit]->data, self->features[bit]->len);
}

static void
put_magic (PcBuilder *self, GByteArray *file, guint header_size)
{
  put_text (file,
            self->flags & PC_BUILD_OLD_MAGIC    ? "PERFFILE"
            : self->flags & PC_BUILD_BIG_ENDIAN ? "2ELIFREP"
                                                : "PERFILE2",
            FALSE);
  pc_builder_put (self, file, header_size, 8);
}

static void
put_pipe_feature (PcBuilder *self, guint bit)
{
  g_autoptr (GByteArray) body = make_feature (self, bit);

  if (bit == TRACING_DATA)
    {
      pc_builder_pad (body, 8);
      pc_builder_begin (self, PC_RECORD_TRACING_DATA, 0);
      pc_builder_u32 (self, body->len);
      pc_builder_u32 (self, 0);
      pc_builder_end (self, NULL);
      g_byte_array_append (self->data, body->data, body->len);
      return;
    }
  pc_builder_begin (self, PC_RECORD_FEATURE, 0);
  pc_builder_u64 (self, bit);
  pc_builder_bytes (self, body->data, body->len);
  pc_builder_end (self, NULL);
}

static GByteArray *
make_pipe (PcBuilder *self)
{
  GByteArray *records = self->data;
  GByteArray *file = self->data = g_byte_array_new ();

  put_magic (self, file, 16);
  for (guint event = 0; event < self->events->len; event++)
    {
      pc_builder_begin (self, PC_RECORD_ATTR, 0);
      put_attr (self, self->record, event);
      put_ids (self, self->record, event);
      pc_builder_end (self, NULL);
    }
  for (guint bit = 0; bit < G_N_ELEMENTS (self->features); bit++)
    if (self->features[bit] != NULL)
      put_pipe_feature (self, bit);

  self->data = records;
  return g_byte_array_append (file, records->data, records->len);
}

static void
put_features (PcBuilder *self, GByteArray *file, guint n_features)
{
  g_autoptr (GByteArray) bodies = g_byte_array_new ();
  guint64 start = file->len + 16 * n_features;

  for (guint bit = 0; bit < G_N_ELEMENTS (self->features); bit++)
    if (self->features[bit] != NULL)
      {
        g_autoptr (GByteArray) body = make_feature (self, bit);

        pc_builder_put (self, file, start + bodies->len, 8);
        pc_builder_put (self, file, body->len, 8);
        g_byte_array_append (bodies, body->data, body->len);
      }
  g_byte_array_append (file, bodies->data, bodies->len);
}

static GByteArray *
make_file (PcBuilder *self)
{
  gboolean is_finished = !(self->flags & PC_BUILD_UNFINISHED);
  guint word_size = self->flags & PC_BUILD_32_BIT ? 4 : 8;
  guint64 ids_size = 8 * self->n_cpus;
  guint64 entry_size = self->attr_size + 16;
  guint64 attrs_offset = FILE_HEADER_SIZE + self->events->len * ids_size;
  guint64 attrs_size = self->events->len * entry_size;
  const guint64 fields[] = { entry_size,
                             attrs_offset,
                             attrs_size,
                             attrs_offset + attrs_size,
                             is_finished ? self->data->len : 0,
                             0,
                             0 };
  GByteArray *file = g_byte_array_new ();
  guint32 bitmap = 0;

  for (guint bit = 0; bit < G_N_ELEMENTS (self->features); bit++)
    bitmap |= (guint32) (self->features[bit] != NULL) << bit;
  put_magic (self, file, FILE_HEADER_SIZE);
  for (guint i = 0; i < G_N_ELEMENTS (fields); i++)
    pc_builder_put (self, file, fields[i], 8);
  pc_builder_put (self, file, bitmap, word_size);
  pc_builder_pad (file, FILE_HEADER_SIZE);

  for (guint event = 0; event < self->events->len; event++)
    put_ids (self, file, event);
  for (guint event = 0; event < self->events->len; event++)
    {
      put_attr (self, file, event);
      pc_builder_put (self, file, FILE_HEADER_SIZE + event * ids_size, 8);
      pc_builder_put (self, file, ids_size, 8);
    }
  g_byte_array_append (file, self->data->data, self->data->len);
  if (is_finished)
    put_features (self, file, __builtin_popcount (bitmap));
  return file;
}

GBytes *
pc_builder_finish (PcBuilder *self)
{
  pc_builder_flush (self);
  describe_events (self);
  return g_byte_array_free_to_bytes (self->flags & PC_BUILD_PIPE ? make_pipe (self)
                                                                 : make_file (self));
}
