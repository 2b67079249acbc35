#include "config.h"

#include "decode/s390/pc-s390-payload.h"

#include <glib/gi18n.h>

#define TOD_AT_1970 G_GUINT64_CONSTANT (0x7d91048bca000000)
#define TOD_PER_US 4096

#define SET_MARK 0xfeef
#define SET_HEADER_SIZE 8
#define TRAILER_SIZE 64
#define MAX_PADDING 7

#define PAI_ENTRY_SIZE 10

#define BASIC_ENTRY_SIZE 32
#define BASIC_ENTRY_FORMAT 1
#define BLOCK_TRAILER_OFFSET (PC_S390_BLOCK_SIZE - TRAILER_SIZE)
#define BLOCK_HAS_EXTENDED_TOD 0x20

static const guint first_numbers[PC_S390_N_SETS + 1] = { 0, 32, 64, 128, 448, PC_S390_N_NUMBERS };

static gboolean
reject (PcS390Flaw *flaw, gsize offset, const char *reason)
{
  *flaw = (PcS390Flaw){ offset, reason };
  return FALSE;
}

gint64
pc_s390_tod_to_unix_us (guint64 tod)
{
  return (gint64) (tod / TOD_PER_US) - (gint64) (TOD_AT_1970 / TOD_PER_US);
}

guint
pc_s390_set_get_first_number (PcS390SetId id)
{
  return first_numbers[id];
}

gboolean
pc_s390_next_set (const guint8 *data, gsize size, gsize *offset, PcS390Set *set)
{
  PcCursor cursor = { data + *offset, size - *offset, .big_endian = TRUE };

  if (pc_cursor_u16 (&cursor) != SET_MARK)
    return FALSE;
  set->id = pc_cursor_u16 (&cursor);
  set->n_counters = pc_cursor_u16 (&cursor);
  pc_cursor_u16 (&cursor);
  set->values = pc_cursor_take_array (&cursor, set->n_counters, sizeof (guint64));
  if (cursor.overrun || cursor.left < TRAILER_SIZE)
    return FALSE;
  *offset = size - cursor.left;
  return TRUE;
}

static PcS390Trailer
parse_trailer (const guint8 *data)
{
  return (PcS390Trailer){
    .flags = data[0],
    .first_version = pc_load_u16 (data + 8, TRUE),
    .second_version = pc_load_u16 (data + 10, TRUE),
    .speed_mhz = pc_load_u32 (data + 12, TRUE),
    .end_tod = pc_load_u64 (data + 16, TRUE),
    .start_tod = pc_load_u64 (data + 24, TRUE),
    .unused = { pc_load_u64 (data + 32, TRUE), pc_load_u64 (data + 40, TRUE) },
    .base_tod = pc_load_u64 (data + 48, TRUE),
    .machine_type = pc_load_u16 (data + 56, TRUE),
  };
}

gboolean
pc_s390_parse_counter_sets (const guint8 *data, gsize size, PcS390CounterSets *sets,
                            PcS390Flaw *flaw)
{
  gsize offset = 0;
  PcS390Set set;

  memset (sets->sets, 0, sizeof sets->sets);
  if (size < TRAILER_SIZE)
    return reject (flaw, 0, N_ ("There is no room for a trailer."));

  for (gsize start = 0; pc_s390_next_set (data, size, &offset, &set); start = offset)
    {
      if (set.id >= PC_S390_N_SETS)
        continue;
      if (sets->sets[set.id].values != NULL)
        return reject (flaw, start, N_ ("A counter set appears twice."));
      if (set.n_counters > first_numbers[set.id + 1] - first_numbers[set.id])
        return reject (flaw, start, N_ ("A set has more counters than there are numbers for it."));
      sets->sets[set.id] = set;
    }

  if (pc_load_u16 (data + offset, TRUE) == SET_MARK)
    return reject (flaw, offset, N_ ("A counter set does not fit before the trailer."));
  if (size - offset > TRAILER_SIZE + MAX_PADDING)
    return reject (flaw, offset, N_ ("Neither a counter set nor the trailer starts there."));
  sets->trailer_offset = offset;
  sets->trailer = parse_trailer (data + offset);
  return TRUE;
}

gint64
pc_s390_trailer_get_duration_ns (const PcS390Trailer *self)
{
  if (self->start_tod == 0 || self->start_tod > self->end_tod)
    return 0;
  /* Converting both ends as the kernel does lets one interval start where another ended. */
  if ((self->flags & PC_S390_HAS_TOD_BASE) != 0 && self->base_tod <= self->start_tod)
    return pc_s390_tod_to_ns (self->end_tod - self->base_tod)
           - pc_s390_tod_to_ns (self->start_tod - self->base_tod);
  return pc_s390_tod_to_ns (self->end_tod - self->start_tod);
}

PcS390PaiEntry
pc_s390_pai_list_get (const PcS390PaiList *self, guint position)
{
  const guint8 *entry = self->entries + position * PAI_ENTRY_SIZE;

  return (PcS390PaiEntry){ pc_load_u16 (entry, TRUE), pc_load_u64 (entry + 2, TRUE) };
}

gboolean
pc_s390_parse_pai_list (const guint8 *data, gsize size, PcS390PaiList *list, PcS390Flaw *flaw)
{
  guint previous = 0;

  /* The padding is not cleared, so only its size tells it from an entry. */
  *list = (PcS390PaiList){ data, MIN (size / PAI_ENTRY_SIZE, PC_S390_PAI_N_INDICES) };
  for (guint i = 0; i < list->n_entries; i++)
    {
      guint index = pc_s390_pai_list_get (list, i).index;

      if (index <= previous)
        return reject (flaw, i * PAI_ENTRY_SIZE, N_ ("The counter numbers do not ascend from 1."));
      if (index >= PC_S390_PAI_N_INDICES)
        return reject (flaw, i * PAI_ENTRY_SIZE, N_ ("A counter number is too large."));
      previous = index;
    }
  if (size % PAI_ENTRY_SIZE > MAX_PADDING)
    return reject (flaw, size - size % PAI_ENTRY_SIZE, N_ ("The last entry is cut short."));
  return TRUE;
}

/* 0 for a machine that should have said it. */
static guint
get_old_diagnostic_size (const char *family)
{
  static const struct
  {
    const char *family;
    guint size;
  } sizes[] = { { "z10", 64 }, { "z196", 74 }, { "zec12", 85 }, { "z13", 112 } };

  for (guint i = 0; i < G_N_ELEMENTS (sizes); i++)
    if (g_strcmp0 (family, sizes[i].family) == 0)
      return sizes[i].size;
  return 0;
}

gboolean
pc_s390_parse_block (const guint8 *data, const char *family, PcS390Block *block, PcS390Flaw *flaw)
{
  const guint8 *trailer = data + BLOCK_TRAILER_OFFSET;
  guint basic_size = pc_load_u16 (trailer + 4, TRUE);
  guint diagnostic_size = pc_load_u16 (trailer + 6, TRUE);

  if (basic_size == 0 && diagnostic_size == 0 && get_old_diagnostic_size (family) != 0)
    {
      basic_size = BASIC_ENTRY_SIZE;
      diagnostic_size = get_old_diagnostic_size (family);
    }
  if (basic_size != BASIC_ENTRY_SIZE || basic_size + diagnostic_size > BLOCK_TRAILER_OFFSET)
    return reject (flaw, BLOCK_TRAILER_OFFSET, N_ ("The trailer gives no usable entry size."));

  *block = (PcS390Block){
    .entries = data,
    .entry_size = basic_size + diagnostic_size,
    .n_lost = pc_load_u64 (trailer + 8, TRUE),
    .tod = pc_load_u64 (trailer + ((trailer[0] & BLOCK_HAS_EXTENDED_TOD) != 0 ? 17 : 16), TRUE),
    .has_base = (trailer[48] & 0x80) != 0,
    .base_tod = pc_load_u64 (trailer + 56, TRUE),
  };
  for (gsize offset = 0; offset + block->entry_size <= BLOCK_TRAILER_OFFSET;
       offset += block->entry_size)
    {
      guint format = pc_load_u16 (data + offset, TRUE);

      if (format == 0 && offset > 0) /* the block was not filled */
        break;
      if (format != BASIC_ENTRY_FORMAT)
        return reject (flaw, offset, N_ ("An entry has an unknown format."));
      block->n_entries++;
    }
  return TRUE;
}

PcS390BlockEntry
pc_s390_block_get (const PcS390Block *self, guint position)
{
  const guint8 *entry = self->entries + position * self->entry_size;
  guint64 word = pc_load_u64 (entry, TRUE);

  return (PcS390BlockEntry){
    .is_valid = (word >> 32 & 1) == 0,
    .in_problem_state = word >> 35 & 1,
    .is_waiting = word >> 36 & 1,
    .tid = (gint32) pc_load_u32 (entry + 28, TRUE), /* the low half of the host parameter */
  };
}
