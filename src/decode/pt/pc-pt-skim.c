#include "config.h"

#include "decode/pt/pc-pt-skim.h"

#include "decode/pt/pc-pt-packet.h"

/* The same 16 bits in each quarter of a word. */
#define LANES(value) (G_GUINT64_CONSTANT (0x0001000100010001) * (value))

/* By first byte. A table, because branch traffic is too random for conditions to be predicted. */
typedef struct
{
  guint8 size[256]; /* of a PAD, short TNT or TIP; otherwise 0 */
  guint8 form[256]; /* of a TIP; otherwise 0 */
} BranchTable;

static gpointer
fill_branch_table (gpointer data)
{
  BranchTable *table = data;

  for (guint first = 0; first < 256; first++)
    {
      guint8 bytes[PC_PT_PSB_SIZE] = { first };
      guint item_size = 0;
      PcPtPacket packet = pc_pt_packet_read (bytes, sizeof bytes, &item_size);

      if (packet.type == PC_PT_PACKET_PAD || packet.type == PC_PT_PACKET_TNT
          || packet.type == PC_PT_PACKET_TIP)
        table->size[first] = packet.size;
      if (packet.type == PC_PT_PACKET_TIP)
        table->form[first] = first >> 5;
    }
  return table;
}

static const BranchTable *
get_branch_table (void)
{
  static GOnce once = G_ONCE_INIT;
  static BranchTable table;

  return g_once (&once, fill_branch_table, &table);
}

/* Passes MTC packets that count up by one, four at a time. */
static inline const guint8 *
pass_mtc_run (const guint8 *at, const guint8 *limit, PcPtCounts *counts)
{
  const guint8 *start = at;
  guint64 values = LANES (counts->last_mtc) + 0x0004000300020001;
  gsize n_packets;

  for (; at < limit; at += 8, values += LANES (4))
    {
      values &= LANES (0xff);
      if (pc_load_u64 (at, FALSE) != (values << 8 | LANES (PC_PT_MTC_OPCODE)))
        break;
    }

  n_packets = (at - start) / 2;
  counts->mtc_periods += n_packets;
  counts->n_mtcs += n_packets;
  counts->last_mtc += n_packets;
  return at;
}

static inline const guint8 *
pass_padding (const guint8 *at, const guint8 *limit)
{
  while (*at == 0 && at < limit)
    at++;
  return at;
}

gsize
pc_pt_skim (const guint8 *bytes, gsize size, PcPtClock *clock, guint64 *last_ip)
{
  const BranchTable *table = get_branch_table ();
  const gboolean counts_mtcs = clock->has_tma && !clock->lacks_mtc_bits;
  PcPtCounts counts = clock->counts;
  guint64 ip = *last_ip;
  const guint8 *at = bytes;
  const guint8 *after_cyc = NULL;
  const guint8 *limit;

  if (size <= PC_PT_PSB_SIZE)
    return 0;

  /* Any packet that starts before the limit is whole, so the loop checks no sizes. */
  limit = bytes + size - PC_PT_PSB_SIZE;
  if (clock->after_cyc)
    after_cyc = at = pass_padding (at, limit);

  while (at < limit)
    {
      guint first = *at;
      guint64 cycles;
      guint cyc_size;

      if (G_LIKELY (table->size[first] != 0))
        {
          ip = pc_pt_packet_update_ip (ip, table->form[first], pc_load_u64 (at + 1, FALSE));
          at += table->size[first];
        }
      else if (first == PC_PT_MTC_OPCODE && counts_mtcs)
        {
          pc_pt_counts_add_mtc (&counts, at[1], at == after_cyc);
          at += 2;
          if (*at == PC_PT_MTC_OPCODE)
            at = pass_mtc_run (at, limit, &counts);
        }
      else if ((first & 3) == 3
               && (cyc_size = pc_pt_packet_read_cyc (at, PC_PT_PSB_SIZE, &cycles)) != 0)
        {
          counts.cycles += cycles;
          after_cyc = at = pass_padding (at + cyc_size, limit);
        }
      else
        break;
    }

  clock->counts = counts;
  clock->after_cyc = at == after_cyc;
  *last_ip = ip;
  return at - bytes;
}
