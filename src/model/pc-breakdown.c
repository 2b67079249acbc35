#include "config.h"

#include "model/pc-breakdown.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/pc-query.h"
#include "model/pc-track-private.h"
#include "model/pc-units.h"

/* The processes or threads of a recording, each with its share. */
typedef struct
{
  GArray *shares; /* PcShare */
  guint *share_of_task;
  guint n_tasks;
} Groups;

static void
groups_clear (Groups *self)
{
  g_clear_pointer (&self->shares, g_array_unref);
  g_free (self->share_of_task);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Groups, groups_clear)

static gint32
get_task_id (GArray *tasks, guint index, PcGrouping grouping)
{
  const PcTask *task = &g_array_index (tasks, PcTask, index);

  return grouping == PC_BY_PROCESS ? task->pid : task->tid;
}

static Groups
group_tasks (GArray *tasks, PcGrouping grouping)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL); /* id to index + 1 */
  Groups groups = { g_array_new (FALSE, FALSE, sizeof (PcShare)), g_new (guint, tasks->len),
                    tasks->len };

  for (guint i = 0; i < tasks->len; i++)
    {
      PcShare share = { get_task_id (tasks, i, grouping), i, 0, NAN };
      guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, GINT_TO_POINTER (share.id)));

      if (count == 0)
        {
          count = g_array_append_val (groups.shares, share)->len;
          g_hash_table_insert (counts, GINT_TO_POINTER (share.id), GUINT_TO_POINTER (count));
        }
      groups.share_of_task[i] = count - 1;
    }
  return groups;
}

/* Incomplete if cancelled. */
static guint64 *
sum_by_task (PcTrack *track, guint n_tasks, PcRange range, GCancellable *cancellable)
{
  guint64 *sums = g_new0 (guint64, n_tasks);

  for (guint i = 0; i < track->series->len && !track->overflows; i++)
    if (!g_cancellable_is_cancelled (cancellable))
      pc_series_sum_by_task (track->series->pdata[i], range, sums);
  return sums;
}

static void
add_sums (Groups *groups, PcTrack *track, PcRange range, GCancellable *cancellable)
{
  g_autofree guint64 *sums = sum_by_task (track, groups->n_tasks, range, cancellable);

  for (guint task = 0; task < groups->n_tasks; task++)
    {
      PcShare *share = &g_array_index (groups->shares, PcShare, groups->share_of_task[task]);

      share->sum += sums[task];
      if (sums[task] >= sums[share->task])
        share->task = task;
    }
}

static void
add_metric (Groups *groups, PcTrack *metric, PcRange range, GCancellable *cancellable)
{
  gsize n_inputs = metric->parts->len;
  g_autofree double *inputs = g_new0 (double, groups->shares->len *n_inputs + 1);
  double duration_s = (double) pc_range_length (range) / PC_NS_PER_SECOND;

  for (gsize input = 0; input < n_inputs; input++)
    {
      PcTrack *part = metric->parts->pdata[input];
      g_autofree guint64 *sums = sum_by_task (part, groups->n_tasks, range, cancellable);

      for (guint task = 0; task < groups->n_tasks; task++)
        inputs[groups->share_of_task[task] * n_inputs + input] += sums[task] * part->info->scale;
    }
  for (guint i = 0; i < groups->shares->len; i++)
    g_array_index (groups->shares, PcShare, i).metric = pc_formula_evaluate (
        metric->formula, inputs + i * n_inputs, metric->info->untimed ? NAN : duration_s);
}

static GArray *
break_down_by_task (PcTrack *self, GArray *tasks, PcGrouping grouping, PcRange range,
                    PcTrack *metric, GCancellable *cancellable)
{
  g_auto (Groups) groups = group_tasks (tasks, grouping);
  PcSummary whole = { 0 };

  add_sums (&groups, self, range, cancellable);
  if (metric != NULL && metric->knows_tasks)
    pc_track_summarize (metric, PC_ALL_LANES, range, &whole);
  if (whole.known)
    add_metric (&groups, metric, range, cancellable);
  return g_steal_pointer (&groups.shares);
}

static GArray *
break_down_by_cpu (PcTrack *self, PcRange range, PcTrack *metric)
{
  GArray *shares = g_array_new (FALSE, FALSE, sizeof (PcShare));

  for (guint lane = 0; lane < pc_track_get_n_lanes (self); lane++)
    {
      PcShare share = { pc_track_get_lane_cpu (self, lane), PC_TASK_UNKNOWN, 0, NAN };
      PcSummary summary;
      guint metric_lane;

      pc_track_summarize (self, lane, range, &summary);
      share.sum = summary.sum;
      if (metric != NULL && pc_track_find_lane (metric, share.id, &metric_lane))
        {
          pc_track_summarize (metric, metric_lane, range, &summary);
          share.metric = summary.value;
        }
      g_array_append_val (shares, share);
    }
  return shares;
}

static int
compare_shares (gconstpointer a, gconstpointer b)
{
  const PcShare *left = a;
  const PcShare *right = b;

  if (left->sum != right->sum)
    return left->sum > right->sum ? -1 : 1;
  return (left->id > right->id) - (left->id < right->id);
}

GArray *
pc_track_break_down (PcTrack *self, GArray *tasks, PcGrouping grouping, PcRange range,
                     PcTrack *metric, GCancellable *cancellable)
{
  g_autoptr (GArray) shares = NULL;
  guint n_kept = 0;

  g_assert (self->info->kind == PC_TRACK_COUNTER || self->info->kind == PC_TRACK_MARK);
  if (self->info->untimed)
    range = self->extent;

  /* Otherwise the metric would speak of other points than the sum beside it. */
  if (metric != NULL
      && (metric->ignored != self->ignored || metric->info->untimed != self->info->untimed))
    metric = NULL;

  shares = grouping == PC_BY_CPU
               ? break_down_by_cpu (self, range, metric)
               : break_down_by_task (self, tasks, grouping, range, metric, cancellable);
  if (g_cancellable_is_cancelled (cancellable))
    return NULL;

  for (guint i = 0; i < shares->len; i++)
    if (g_array_index (shares, PcShare, i).sum > 0)
      g_array_index (shares, PcShare, n_kept++) = g_array_index (shares, PcShare, i);
  g_array_set_size (shares, n_kept);
  g_array_sort (shares, compare_shares);
  return g_steal_pointer (&shares);
}

/* What "busiest" means for a metric: its input with the largest total. */
static PcTrack *
find_weight (PcTrack *self)
{
  PcTrack *weight = self->series != NULL ? self : NULL;
  guint64 largest = 0;

  for (guint i = 0; self->formula != NULL && i < self->parts->len; i++)
    {
      PcSummary summary;

      pc_track_summarize (self->parts->pdata[i], PC_ALL_LANES, self->extent, &summary);
      if (summary.sum >= largest)
        {
          largest = summary.sum;
          weight = self->parts->pdata[i];
        }
    }
  return weight;
}

static gboolean
add_part (GPtrArray *parts, PcTrack *whole, const guint8 *passes, const char *key,
          const char *title, GCancellable *cancellable)
{
  PcTrack *part = pc_track_select (whole, (PcSelector){ .tasks = passes }, NULL, cancellable);
  PcTrackInfo *info;

  if (part == NULL)
    return FALSE;

  info = pc_track_info_copy (whole->info);
  g_free (info->id);
  g_free (info->title);
  info->id = g_strconcat (whole->info->id, "/", key, NULL);
  info->title = g_strdup (title);
  pc_track_info_unref (part->info);
  part->info = info;
  part->is_users = FALSE;
  g_ptr_array_add (parts, part);
  return TRUE;
}

static GPtrArray *
make_parts (PcTrack *self, GArray *tasks, PcGrouping grouping, GArray *shares, guint max_parts,
            GCancellable *cancellable)
{
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree guint8 *passes = g_new (guint8, tasks->len);
  g_autofree guint8 *left = g_new (guint8, tasks->len);

  memset (left, 1, tasks->len);
  for (guint i = 0; i < MIN (shares->len, max_parts); i++)
    {
      const PcShare *share = &g_array_index (shares, PcShare, i);
      g_autofree char *key = g_strdup_printf ("%d", share->id);
      g_autofree char *title =
          pc_format_task (&g_array_index (tasks, PcTask, share->task), grouping);

      for (guint task = 0; task < tasks->len; task++)
        {
          passes[task] = get_task_id (tasks, task, grouping) == share->id;
          left[task] &= !passes[task];
        }
      if (!add_part (parts, self, passes, key, title, cancellable))
        return NULL;
    }

  if ((shares->len > max_parts || shares->len == 0)
      && !add_part (parts, self, left, "others", _("Others"), cancellable))
    return NULL;
  return g_steal_pointer (&parts);
}

PcTrack *
pc_track_split (PcTrack *self, GArray *tasks, PcGrouping grouping, guint max_parts,
                GCancellable *cancellable)
{
  PcTrack *weight = self->knows_tasks ? find_weight (self) : NULL;
  g_autoptr (PcTrackInfo) info = NULL;
  g_autoptr (GPtrArray) parts = NULL;
  g_autoptr (GArray) shares = NULL;
  PcTrack *stack;

  g_assert (grouping != PC_BY_CPU);
  if (weight != NULL)
    shares = pc_track_break_down (weight, tasks, grouping, self->extent, NULL, cancellable);
  if (shares != NULL)
    parts = make_parts (self, tasks, grouping, shares, max_parts, cancellable);
  if (parts == NULL)
    return NULL;

  info = pc_track_info_copy (self->info);
  info->kind = PC_TRACK_STACK;
  stack = pc_track_new_composite (info, self->extent, parts, NULL);
  stack->ignored = self->ignored;
  return stack;
}
