#include "config.h"

#include "decode/pt/pc-pt-overlap.h"

#include "decode/pt/pc-pt-packet.h"

/* Comparing bytes gives up after this many times the payload's size, so that it stays linear. */
#define COMPARISON_BUDGET 16

typedef struct
{
  const PcPtPayload *payload;
  PcPtWindow *window;
  guint64 size;
} Side;

/* The side's size if there is none. */
static guint64
find_psb (const Side *side, guint64 position)
{
  const guint8 *bytes;
  gsize size;

  while ((bytes = pc_pt_window_read (side->window, side->payload, position, &size)) != NULL
         && size >= PC_PT_PSB_SIZE)
    {
      const guint8 *psb = pc_pt_packet_find_psb (bytes, size);

      if (psb != NULL)
        return position + (psb - bytes);
      position += size - (PC_PT_PSB_SIZE - 1);
    }
  return side->size;
}

/* FALSE unless the PSB+ at `position` is whole and has a TSC. */
static gboolean
read_psb_tsc (const Side *side, guint64 position, guint64 *tsc)
{
  gsize size = 0;
  const guint8 *bytes = pc_pt_window_read (side->window, side->payload, position, &size);
  gboolean found = FALSE;
  guint item_size = 0;

  size = MIN (size, PC_PT_WINDOW_MIN);
  for (gsize at = PC_PT_PSB_SIZE; bytes != NULL && at < size;)
    {
      PcPtPacket packet = pc_pt_packet_read (bytes + at, size - at, &item_size);

      if (packet.type == PC_PT_PACKET_PSBEND)
        return found;
      if (packet.type == PC_PT_PACKET_BAD || packet.type == PC_PT_PACKET_CUT
          || packet.type == PC_PT_PACKET_PSB)
        break;
      if (packet.type == PC_PT_PACKET_TSC)
        {
          *tsc = pc_pt_packet_load (bytes + at + 1, 7);
          found = TRUE;
        }
      at += packet.size;
    }
  return FALSE;
}

/* Negative if `a` is the earlier of two 56-bit values that may have wrapped around. */
static gint64
compare_tsc (guint64 a, guint64 b)
{
  return (gint64) ((a - b) << 8);
}

static guint64
count_equal_bytes (const Side *older, guint64 older_at, const Side *newer, guint64 newer_at)
{
  guint64 count = 0;

  for (;;)
    {
      gsize a_size, b_size;
      const guint8 *a =
          pc_pt_window_read (older->window, older->payload, older_at + count, &a_size);
      const guint8 *b =
          pc_pt_window_read (newer->window, newer->payload, newer_at + count, &b_size);

      if (a == NULL || b == NULL)
        return count;
      for (gsize i = 0; i < MIN (a_size, b_size); i++, count++)
        if (a[i] != b[i])
          return count;
    }
}

/* Both sides have the same PSB at these places. The older one's padding is where they part. */
static PcPtOverlap
join (const Side *older, guint64 older_psb, const Side *newer, guint64 newer_psb)
{
  guint64 n_certain = older->size - older_psb - PC_PT_MAX_PADDING;
  guint64 start = newer_psb + n_certain;

  start += count_equal_bytes (older, older_psb + n_certain, newer, start);
  return (PcPtOverlap){ MIN (start, newer->size), TRUE };
}

static void
search_tail (PcPtTail *tail, const Side *older)
{
  guint64 tsc;

  tail->searched = TRUE;
  tail->last_psb = older->size;
  for (guint64 at = find_psb (older, 0); at < older->size;
       at = find_psb (older, at + PC_PT_PSB_SIZE))
    if (read_psb_tsc (older, at, &tsc))
      {
        tail->last_psb = at;
        tail->last_tsc = tsc;
      }
}

static PcPtOverlap
find_by_tsc (PcPtTail *tail, const Side *older, const Side *newer, guint64 first_psb)
{
  guint64 tsc;

  if (!tail->searched)
    search_tail (tail, older);
  if (tail->last_psb == older->size)
    return (PcPtOverlap){ first_psb, FALSE };

  for (guint64 at = first_psb; at < newer->size; at = find_psb (newer, at + PC_PT_PSB_SIZE))
    if (read_psb_tsc (newer, at, &tsc) && compare_tsc (tsc, tail->last_tsc) >= 0)
      return tsc == tail->last_tsc ? join (older, tail->last_psb, newer, at)
                                   : (PcPtOverlap){ at, FALSE };
  return (PcPtOverlap){ newer->size, FALSE };
}

/* Looks for the longest tail of the older side that starts at a PSB and heads the newer one. */
static PcPtOverlap
find_by_bytes (const Side *older, const Side *newer, guint64 first_psb)
{
  guint64 n_compared = 0;
  guint64 earliest = older->size - MIN (older->size, newer->size - first_psb + PC_PT_MAX_PADDING);

  for (guint64 at = find_psb (older, earliest);
       at < older->size && n_compared / COMPARISON_BUDGET < newer->size;
       at = find_psb (older, at + PC_PT_PSB_SIZE))
    {
      guint64 n_equal = count_equal_bytes (older, at, newer, first_psb);

      if (at + n_equal + PC_PT_MAX_PADDING >= older->size)
        return (PcPtOverlap){ first_psb + n_equal, TRUE };
      n_compared += n_equal;
    }
  return (PcPtOverlap){ first_psb, FALSE };
}

PcPtOverlap
pc_pt_overlap_find (PcPtTail *tail, const PcPtPayload *newer, gboolean by_tsc, PcPtWindow *windows)
{
  Side older_side = { tail->payload, &windows[1], tail->payload->extent.size };
  Side newer_side = { newer, &windows[0], newer->extent.size };
  guint64 first_psb = find_psb (&newer_side, 0);

  if (first_psb == newer_side.size)
    return (PcPtOverlap){ first_psb, FALSE };
  if (by_tsc)
    return find_by_tsc (tail, &older_side, &newer_side, first_psb);
  return find_by_bytes (&older_side, &newer_side, first_psb);
}
