/* A natural merge sort of indices. Recordings are sorted but for seams between ring buffers, so
 * each merge touches only the part in which two runs overlap. */

#include "config.h"

#include "series/pc-series-builder.h"

#include <string.h>

typedef struct
{
  const gint64 *time_ns;
  guint32 *order;
  guint32 *spare;
} Sort;

/* The first place in [low, high) whose time is later than the one given. */
static gsize
find_later (const Sort *self, gsize low, gsize high, gint64 time_ns)
{
  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (self->time_ns[self->order[middle]] <= time_ns)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

static void
merge_runs (const Sort *self, gsize start, gsize middle, gsize end)
{
  const gint64 *time_ns = self->time_ns;
  guint32 *order = self->order;
  gsize out = find_later (self, start, middle, time_ns[order[middle]]);
  gsize n_left = middle - out;
  gsize left = 0;
  gsize right = middle;

  memcpy (self->spare, order + out, n_left * sizeof *order);
  while (left < n_left && right < end)
    {
      guint32 from_left = self->spare[left];
      guint32 from_right = order[right];
      gsize right_first = time_ns[from_right] < time_ns[from_left];

      order[out++] = right_first ? from_right : from_left;
      right += right_first;
      left += 1 - right_first;
    }
  memcpy (order + out, self->spare + left, (n_left - left) * sizeof *order);
}

static gsize
find_run_end (const gint64 *time_ns, gsize start, gsize length)
{
  gsize end = start + 1;

  while (end < length && time_ns[end - 1] <= time_ns[end])
    end++;
  return end;
}

guint32 *
pc_sort_order (const gint64 *time_ns, gsize length)
{
  g_autofree guint32 *spare = NULL;
  gsize starts[64] = { 0 }; /* of the runs that wait to be merged */
  guint n_waiting = 0;
  gsize n_runs = 0;
  Sort sort;

  if (find_run_end (time_ns, 0, length) >= length)
    return NULL;

  g_assert (length <= G_MAXUINT32);
  spare = g_new (guint32, length);
  sort = (Sort){ time_ns, g_new (guint32, length), spare };
  for (gsize i = 0; i < length; i++)
    sort.order[i] = i;

  for (gsize start = 0, end; start < length; start = end)
    {
      end = find_run_end (time_ns, start, length);
      starts[n_waiting++] = start;

      /* Merging as a binary counter carries keeps the merges balanced. */
      for (gsize carry = ++n_runs; n_waiting > 1 && (carry % 2 == 0 || end == length); carry /= 2)
        {
          n_waiting--;
          merge_runs (&sort, starts[n_waiting - 1], starts[n_waiting], end);
        }
    }
  return sort.order;
}
