#include "config.h"

#include "builder/pc-builder-private.h"

#include <string.h>

#define FIRST_ID 101
#define FIRST_USER_TYPE 64

/* No multiple of 8, so that records straddle the compressed ones. */
#define PIECE_SIZE 1001

static void
event_clear (gpointer data)
{
  g_free (((PcBuiltEvent *) data)->name);
}

PcBuilder *
pc_builder_new (PcBuildFlags flags, guint n_cpus)
{
  PcBuilder *self = g_new0 (PcBuilder, 1);

  self->flags = flags;
  self->n_cpus = n_cpus;
  self->attr_size = 128;
  self->events = g_array_new (FALSE, FALSE, sizeof (PcBuiltEvent));
  g_array_set_clear_func (self->events, event_clear);
  self->record = g_byte_array_new ();
  self->data = g_byte_array_new ();
  self->unpacked = g_byte_array_new ();
  if (flags & (PC_BUILD_ZSTD | PC_BUILD_ZSTD2))
    self->packer = ZSTD_createCStream ();
  pc_builder_set_machine (self, "simulated", flags & PC_BUILD_BIG_ENDIAN ? "s390x" : "x86_64", NULL,
                          NULL);
  return self;
}

void
pc_builder_free (PcBuilder *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->features); i++)
    g_clear_pointer (&self->features[i], g_byte_array_unref);
  g_array_unref (self->events);
  g_byte_array_unref (self->record);
  g_byte_array_unref (self->data);
  g_byte_array_unref (self->unpacked);
  ZSTD_freeCStream (self->packer);
  g_free (self);
}

void
pc_builder_put (const PcBuilder *self, GByteArray *bytes, guint64 value, guint size)
{
  guint8 ordered[8];

  for (guint i = 0; i < size; i++)
    ordered[self->flags & PC_BUILD_BIG_ENDIAN ? size - 1 - i : i] = (guint8) (value >> (8 * i));
  g_byte_array_append (bytes, ordered, size);
}

void
pc_builder_pad (GByteArray *bytes, guint alignment)
{
  while (bytes->len % alignment != 0)
    g_byte_array_append (bytes, (const guint8 *) "", 1);
}

guint
pc_builder_add_event (PcBuilder *self, const char *name, const PcAttr *attr)
{
  PcBuiltEvent event = { g_strdup (name), *attr };

  event.attr.flags |= PC_ATTR_SAMPLE_ID_ALL;
  g_array_append_val (self->events, event);
  return self->events->len - 1;
}

guint64
pc_builder_get_id (PcBuilder *self, guint event, gint32 cpu)
{
  return FIRST_ID + event * self->n_cpus + MAX (cpu, 0);
}

static void
pack_piece (PcBuilder *self, const guint8 *piece, gsize size)
{
  gboolean is_new = (self->flags & PC_BUILD_ZSTD2) != 0;
  guint8 packed[2 * PIECE_SIZE] = { 0 };
  ZSTD_outBuffer output = { packed, sizeof packed, 0 };
  ZSTD_inBuffer input = { piece, size, 0 };
  gsize left = ZSTD_compressStream2 (self->packer, &output, &input, ZSTD_e_flush);
  gsize padded_size = is_new ? (output.pos + 7) / 8 * 8 : output.pos;

  g_assert (left == 0);
  memset (packed + output.pos, 0, padded_size - output.pos);
  pc_builder_put (self, self->data, is_new ? PC_RECORD_COMPRESSED2 : PC_RECORD_COMPRESSED, 4);
  pc_builder_put (self, self->data, 0, 2);
  pc_builder_put (self, self->data, (is_new ? 16 : 8) + padded_size, 2);
  if (is_new)
    pc_builder_put (self, self->data, output.pos, 8);
  g_byte_array_append (self->data, packed, padded_size);
}

void
pc_builder_flush (PcBuilder *self)
{
  for (gsize done = 0; done < self->unpacked->len; done += PIECE_SIZE)
    pack_piece (self, self->unpacked->data + done, MIN (PIECE_SIZE, self->unpacked->len - done));
  g_byte_array_set_size (self->unpacked, 0);
}

void
pc_builder_begin (PcBuilder *self, guint32 type, guint16 misc)
{
  g_byte_array_set_size (self->record, 0);
  self->type = type;
  self->misc = misc;
}

void
pc_builder_u32 (PcBuilder *self, guint32 value)
{
  pc_builder_put (self, self->record, value, 4);
}

void
pc_builder_u64 (PcBuilder *self, guint64 value)
{
  pc_builder_put (self, self->record, value, 8);
}

void
pc_builder_bytes (PcBuilder *self, const void *bytes, gsize size)
{
  g_byte_array_append (self->record, bytes, size);
}

static const PcAttr *
get_attr (PcBuilder *self, PcOrigin origin)
{
  return &g_array_index (self->events, PcBuiltEvent, origin.event).attr;
}

static void
put_if (PcBuilder *self, guint64 wanted, guint64 value)
{
  if (wanted != 0)
    pc_builder_u64 (self, value);
}

static void
put_pair_if (PcBuilder *self, guint64 wanted, guint32 first, guint32 second)
{
  if (wanted != 0)
    {
      pc_builder_u32 (self, first);
      pc_builder_u32 (self, second);
    }
}

/* The fields that samples and trailers have in the same order. */
static void
put_origin (PcBuilder *self, PcOrigin origin, guint64 fields)
{
  guint64 id = pc_builder_get_id (self, origin.event, origin.cpu);

  put_pair_if (self, fields & PC_SAMPLE_TID, origin.pid, origin.tid);
  put_if (self, fields & PC_SAMPLE_TIME, origin.time_ns);
  put_if (self, fields & PC_SAMPLE_ADDR, 0x7000);
  put_if (self, fields & PC_SAMPLE_ID, id);
  put_if (self, fields & PC_SAMPLE_STREAM_ID, id);
  put_pair_if (self, fields & PC_SAMPLE_CPU, origin.cpu, 0);
}

void
pc_builder_end (PcBuilder *self, const PcOrigin *origin)
{
  GByteArray *target = self->data;

  if (origin != NULL)
    {
      guint64 fields = get_attr (self, *origin)->sample_type;

      put_origin (self, *origin, fields & ~(guint64) PC_SAMPLE_ADDR);
      put_if (self, fields & PC_SAMPLE_IDENTIFIER,
              pc_builder_get_id (self, origin->event, origin->cpu));
    }

  if (self->packer != NULL && self->type < FIRST_USER_TYPE)
    target = self->unpacked;
  else
    pc_builder_flush (self);
  g_assert (self->record->len + 8 <= G_MAXUINT16);
  pc_builder_put (self, target, self->type, 4);
  pc_builder_put (self, target, self->misc, 2);
  pc_builder_put (self, target, self->record->len + 8, 2);
  g_byte_array_append (target, self->record->data, self->record->len);
}

static void
put_reads (PcBuilder *self, PcOrigin origin, const PcSampleFields *fields)
{
  guint64 format = get_attr (self, origin)->read_format;
  gboolean is_group = (format & PC_READ_GROUP) != 0;

  pc_builder_u64 (self, is_group ? fields->n_reads : fields->reads[0]);
  put_if (self, format & PC_READ_ENABLED, fields->enabled_ns);
  put_if (self, format & PC_READ_RUNNING, fields->running_ns);
  for (guint i = 0; i < fields->n_reads; i++)
    {
      put_if (self, is_group, fields->reads[i]);
      put_if (self, format & PC_READ_ID, pc_builder_get_id (self, origin.event + i, origin.cpu));
      put_if (self, format & PC_READ_LOST, 0);
    }
}

/* `count` as the first word, then `n_words` of filler. */
static void
put_block_if (PcBuilder *self, guint64 wanted, guint64 count, guint n_words)
{
  put_if (self, wanted, count);
  for (guint i = 0; i < n_words; i++)
    put_if (self, wanted, 0x400000 + i);
}

/* Fields that a reader only has to step over. */
static void
put_state (PcBuilder *self, const PcAttr *attr)
{
  guint64 type = attr->sample_type;
  guint64 single_words =
      PC_SAMPLE_PHYS_ADDR | PC_SAMPLE_CGROUP | PC_SAMPLE_DATA_PAGE_SIZE | PC_SAMPLE_CODE_PAGE_SIZE;

  put_block_if (self, type & PC_SAMPLE_BRANCH_STACK, 2, 2 * 3);
  put_block_if (self, type & PC_SAMPLE_REGS_USER, 2, __builtin_popcountll (attr->sample_regs_user));
  put_block_if (self, type & PC_SAMPLE_STACK_USER, 32, 32 / 8 + 1);
  put_if (self, type & (PC_SAMPLE_WEIGHT | PC_SAMPLE_WEIGHT_STRUCT), 1);
  put_if (self, type & PC_SAMPLE_DATA_SRC, 1);
  put_if (self, type & PC_SAMPLE_TRANSACTION, 1);
  put_block_if (self, type & PC_SAMPLE_REGS_INTR, 2, __builtin_popcountll (attr->sample_regs_intr));
  for (int i = 0; i < __builtin_popcountll (type & single_words); i++)
    pc_builder_u64 (self, 4096);
}

void
pc_builder_sample (PcBuilder *self, PcOrigin origin, const PcSampleFields *fields)
{
  const PcAttr *attr = get_attr (self, origin);
  guint64 type = attr->sample_type;

  pc_builder_begin (self, PC_RECORD_SAMPLE, 2);
  put_if (self, type & PC_SAMPLE_IDENTIFIER, pc_builder_get_id (self, origin.event, origin.cpu));
  put_if (self, type & PC_SAMPLE_IP, 0x401000);
  put_origin (self, origin, type);
  put_if (self, type & PC_SAMPLE_PERIOD, fields->period);
  if (type & PC_SAMPLE_READ)
    put_reads (self, origin, fields);
  put_block_if (self, type & PC_SAMPLE_CALLCHAIN, 3, 3);
  if ((type & PC_SAMPLE_RAW) || fields->raw != NULL)
    {
      pc_builder_u32 (self, (fields->raw_size + 4 + 7) / 8 * 8 - 4);
      pc_builder_bytes (self, fields->raw, fields->raw_size);
      pc_builder_pad (self->record, 8);
    }
  put_state (self, attr);
  if (type & PC_SAMPLE_AUX)
    {
      pc_builder_u64 (self, (fields->aux_size + 7) / 8 * 8);
      pc_builder_bytes (self, fields->aux, fields->aux_size);
      pc_builder_pad (self->record, 8);
    }
  pc_builder_end (self, NULL);
}

void
pc_builder_comm (PcBuilder *self, PcOrigin origin, const char *name)
{
  pc_builder_begin (self, PC_RECORD_COMM, 0);
  put_pair_if (self, TRUE, origin.pid, origin.tid);
  pc_builder_bytes (self, name, strlen (name) + 1);
  pc_builder_pad (self->record, 8);
  pc_builder_end (self, &origin);
}

void
pc_builder_fork (PcBuilder *self, PcOrigin child, gint32 parent_pid, gint32 parent_tid)
{
  pc_builder_begin (self, PC_RECORD_FORK, 0);
  put_pair_if (self, TRUE, child.pid, parent_pid);
  put_pair_if (self, TRUE, child.tid, parent_tid);
  pc_builder_u64 (self, child.time_ns);
  pc_builder_end (self, &child);
}

void
pc_builder_id_index (PcBuilder *self, gint32 tid)
{
  for (guint event = 0; event < self->events->len; event++)
    {
      pc_builder_begin (self, PC_RECORD_ID_INDEX, 0);
      pc_builder_u64 (self, self->n_cpus);
      for (gint32 cpu = 0; cpu < (gint32) self->n_cpus; cpu++)
        {
          pc_builder_u64 (self, pc_builder_get_id (self, event, cpu));
          pc_builder_u64 (self, cpu);
          pc_builder_u64 (self, tid == -1 ? cpu : -1);
          pc_builder_u64 (self, tid);
        }
      pc_builder_end (self, NULL);
    }
}

void
pc_builder_auxtrace (PcBuilder *self, PcOrigin origin, guint32 ring, guint64 offset,
                     guint64 reference, const void *payload, gsize size)
{
  static const guint8 padding[8] = { 0 };

  pc_builder_begin (self, PC_RECORD_AUXTRACE, 0);
  pc_builder_u64 (self, (size + 7) / 8 * 8);
  pc_builder_u64 (self, offset);
  pc_builder_u64 (self, reference);
  put_pair_if (self, TRUE, ring, origin.tid);
  put_pair_if (self, TRUE, origin.cpu, 0);
  pc_builder_end (self, NULL);
  g_byte_array_append (self->data, payload, size);
  g_byte_array_append (self->data, padding, -size % 8);
}

gsize
pc_builder_get_size (PcBuilder *self)
{
  return self->data->len;
}
