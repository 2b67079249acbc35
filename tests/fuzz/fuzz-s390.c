#include "config.h"

#include "decode/s390/pc-s390-payload.h"
#include "fuzz/pc-fuzz.h"

/* Keeps the compiler from dropping the reads. */
static volatile guint64 sink;

static void
try_counter_sets (const guint8 *data, gsize size)
{
  PcS390CounterSets sets;
  PcS390Flaw flaw;

  if (!pc_s390_parse_counter_sets (data, size, &sets, &flaw))
    {
      g_assert_cmpuint (flaw.offset, <=, size);
      return;
    }
  g_assert_cmpint (pc_s390_trailer_get_duration_ns (&sets.trailer), >=, 0);
  for (guint id = 0; id < PC_S390_N_SETS; id++)
    for (guint i = 0; i < sets.sets[id].n_counters; i++)
      {
        g_assert_cmpuint (pc_s390_set_get_first_number (id) + i, <, PC_S390_N_NUMBERS);
        sink = pc_s390_set_get_value (&sets.sets[id], i);
      }
}

static void
try_pai_list (const guint8 *data, gsize size)
{
  PcS390PaiList list;
  PcS390Flaw flaw;

  if (pc_s390_parse_pai_list (data, size, &list, &flaw))
    for (guint i = 0; i < list.n_entries; i++)
      g_assert_cmpuint (pc_s390_pai_list_get (&list, i).index, <, PC_S390_PAI_N_INDICES);
}

/* The input fills both ends of a block, where its first entries and its trailer are. */
static void
try_block (const guint8 *data, gsize size)
{
  g_autofree guint8 *bytes = g_malloc0 (PC_S390_BLOCK_SIZE);
  gsize used = MIN (size, PC_S390_BLOCK_SIZE);
  PcS390Block block;
  PcS390Flaw flaw;

  memcpy (bytes, data, used);
  memcpy (bytes + PC_S390_BLOCK_SIZE - used, data, used);
  if (pc_s390_parse_block (bytes, size % 2 ? "z196" : NULL, &block, &flaw))
    for (guint i = 0; i < block.n_entries; i++)
      sink = pc_s390_block_get (&block, i).is_valid;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  try_counter_sets (data, size);
  try_pai_list (data, size);
  try_block (data, size);
  return 0;
}
