#include "config.h"

#include "model/pc-session.h"

#include "model/pc-metrics.h"
#include "model/pc-track-private.h"

#define FIRST_SCREEN_TRACKS 6

struct _PcSession
{
  GObject parent_instance;

  PcDataset *dataset;
  GPtrArray *counters; /* PcTrack, unfiltered */
  GPtrArray *metrics;  /* PcTrack, unfiltered */

  PcFilter *filter;
  GBytes *task_passes; /* NULL: all */
  GPtrArray *measured; /* PcTrack: those with series, filtered */
  GPtrArray *tables;   /* PcEventTable, filtered */

  /* Made by assemble() from the above. */
  GPtrArray *tracks;
  GPtrArray *stacks;
  GHashTable *by_id;
  GListModel *track_list;
  GListModel *stack_list;
};

G_DEFINE_FINAL_TYPE (PcSession, pc_session, G_TYPE_OBJECT)

static void
pc_session_finalize (GObject *object)
{
  PcSession *self = PC_SESSION (object);

  g_hash_table_unref (self->by_id);
  g_object_unref (self->stack_list);
  g_object_unref (self->track_list);
  g_ptr_array_unref (self->stacks);
  g_ptr_array_unref (self->tracks);
  g_ptr_array_unref (self->tables);
  g_ptr_array_unref (self->measured);
  g_bytes_unref (self->task_passes);
  g_object_unref (self->filter);
  g_ptr_array_unref (self->metrics);
  g_ptr_array_unref (self->counters);
  pc_dataset_unref (self->dataset);
  G_OBJECT_CLASS (pc_session_parent_class)->finalize (object);
}

static void
pc_session_class_init (PcSessionClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_session_finalize;
}

static GPtrArray *
new_track_array (void)
{
  return g_ptr_array_new_with_free_func (g_object_unref);
}

static void
pc_session_init (PcSession *self)
{
  self->measured = new_track_array ();
  self->tables = g_ptr_array_new_with_free_func ((GDestroyNotify) pc_event_table_unref);
  self->tracks = new_track_array ();
  self->stacks = new_track_array ();
  self->by_id = g_hash_table_new (g_str_hash, g_str_equal);
  self->track_list = pc_track_list_new (self->tracks);
  self->stack_list = pc_track_list_new (self->stacks);
}

static PcSelector
get_selector (PcSession *self)
{
  return (PcSelector){
    pc_filter_get_cpus (self->filter),
    self->task_passes != NULL ? g_bytes_get_data (self->task_passes, NULL) : NULL,
  };
}

static void
add_filtered (PcSession *self, GPtrArray *list, PcTrack *composite)
{
  PcTrack *track = pc_track_select (composite, get_selector (self), self->by_id, NULL);

  g_ptr_array_add (list, track);
  g_hash_table_replace (self->by_id, track->info->id, track);
}

/* A stack needs all its parts, and gives way to a user's metric with its id. */
static void
add_stack (PcSession *self, PcTrackInfo *info)
{
  g_autoptr (GPtrArray) parts = new_track_array ();
  g_autoptr (PcTrack) stack = NULL;

  for (guint i = 0; info->part_ids != NULL && info->part_ids[i] != NULL; i++)
    {
      PcTrack *part = pc_session_find_track (self, info->part_ids[i]);

      if (part == NULL)
        return;
      g_ptr_array_add (parts, g_object_ref (pc_track_get_unfiltered (part)));
    }
  if (parts->len == 0 || pc_session_find_track (self, info->id) != NULL)
    return;

  stack = pc_track_new_composite (info, self->dataset->range, parts, NULL);
  add_filtered (self, self->stacks, stack);
}

static void
assemble (PcSession *self)
{
  for (guint i = 0; i < self->measured->len; i++)
    {
      PcTrack *track = self->measured->pdata[i];

      g_hash_table_replace (self->by_id, track->info->id, track);
    }
  for (guint i = 0; i < self->metrics->len; i++)
    add_filtered (self, self->tracks, self->metrics->pdata[i]);
  for (guint i = 0; i < self->measured->len; i++)
    g_ptr_array_add (self->tracks, g_object_ref (self->measured->pdata[i]));

  for (guint i = 0; i < self->dataset->tracks->len; i++)
    {
      PcTrackData *data = self->dataset->tracks->pdata[i];

      if (data->info->kind == PC_TRACK_STACK)
        add_stack (self, data->info);
    }
}

PcSession *
pc_session_new (PcDataset *dataset)
{
  PcSession *self = g_object_new (PC_TYPE_SESSION, NULL);

  self->dataset = pc_dataset_ref (dataset);
  self->filter = pc_filter_new ();
  self->counters = new_track_array ();
  for (guint i = 0; i < dataset->tracks->len; i++)
    {
      PcTrackData *data = dataset->tracks->pdata[i];
      PcTrack *track;

      if (data->info->kind == PC_TRACK_STACK)
        continue;
      track = pc_track_new (data->info, dataset->range, data->series);
      g_ptr_array_add (self->measured, track);
      if (data->info->kind == PC_TRACK_COUNTER)
        g_ptr_array_add (self->counters, g_object_ref (track));
    }
  for (guint i = 0; i < dataset->tables->len; i++)
    g_ptr_array_add (self->tables, pc_event_table_ref (dataset->tables->pdata[i]));

  self->metrics = pc_metrics_find_built_in (dataset, self->counters);
  assemble (self);
  return self;
}

const PcDataset *
pc_session_get_dataset (PcSession *self)
{
  return self->dataset;
}

PcRange
pc_session_get_range (PcSession *self)
{
  return self->dataset->range;
}

PcFilter *
pc_session_get_filter (PcSession *self)
{
  return self->filter;
}

GListModel *
pc_session_get_tracks (PcSession *self)
{
  return self->track_list;
}

GListModel *
pc_session_get_stacks (PcSession *self)
{
  return self->stack_list;
}

GPtrArray *
pc_session_get_counters (PcSession *self)
{
  return self->counters;
}

PcTrack *
pc_session_find_track (PcSession *self, const char *id)
{
  return g_hash_table_lookup (self->by_id, id);
}

PcEventTable *
pc_session_find_table (PcSession *self, const char *id)
{
  for (guint i = 0; i < self->tables->len; i++)
    if (g_str_equal (pc_event_table_get_id (self->tables->pdata[i]), id))
      return self->tables->pdata[i];
  return NULL;
}

PcTrack *
pc_session_find_ipc (PcSession *self, PcTrack *counter)
{
  PcTrack *best = NULL;
  int best_score = -1;

  for (guint i = 0; i < self->metrics->len; i++)
    {
      PcTrack *metric = self->tracks->pdata[i];
      const PcTrackInfo *info = metric->info;
      int score = 2 * (g_strcmp0 (info->core_type, counter->info->core_type) == 0)
                  + (g_strcmp0 (info->levels, counter->info->levels) == 0);

      if (score > best_score
          && (g_str_has_suffix (info->id, "/ipc") || strstr (info->id, "/ipc#") != NULL))
        {
          best = metric;
          best_score = score;
        }
    }
  return best;
}

static int
compare_ranks (gconstpointer a, gconstpointer b)
{
  guint left = (*(PcTrack *const *) a)->info->rank;
  guint right = (*(PcTrack *const *) b)->info->rank;

  return (left > right) - (left < right);
}

static void
pick_with_data (GPtrArray *picked, GPtrArray *tracks, gboolean ranked)
{
  for (guint i = 0; i < tracks->len; i++)
    {
      PcTrack *track = tracks->pdata[i];

      if ((track->info->rank > 0) == ranked && !pc_track_is_blank (pc_track_get_unfiltered (track)))
        g_ptr_array_add (picked, g_object_ref (track));
    }
}

GPtrArray *
pc_session_pick_first_screen (PcSession *self)
{
  GPtrArray *picked = new_track_array ();

  pick_with_data (picked, self->tracks, TRUE);
  pick_with_data (picked, self->stacks, TRUE);
  g_ptr_array_sort (picked, compare_ranks);
  if (picked->len == 0)
    pick_with_data (picked, self->tracks, FALSE);
  if (picked->len == 0 && self->measured->len > 0)
    g_ptr_array_add (picked, g_object_ref (self->measured->pdata[0]));
  if (picked->len > FIRST_SCREEN_TRACKS)
    g_ptr_array_set_size (picked, FIRST_SCREEN_TRACKS);
  return picked;
}

/* Takes over `metrics` and `task_passes`. */
static PcSession *
new_beside (PcSession *self, GPtrArray *metrics, PcFilter *filter, GBytes *task_passes)
{
  PcSession *result = g_object_new (PC_TYPE_SESSION, NULL);

  result->dataset = pc_dataset_ref (self->dataset);
  result->counters = g_ptr_array_ref (self->counters);
  result->metrics = metrics;
  result->filter = g_object_ref (filter);
  result->task_passes = task_passes;
  return result;
}

/* Takes over `task_passes`. */
static PcSession *
apply_filter (PcSession *self, PcFilter *filter, guint8 *task_passes, GCancellable *cancellable)
{
  g_autoptr (PcSession) result = new_beside (
      self, g_ptr_array_ref (self->metrics), filter,
      task_passes != NULL ? g_bytes_new_take (task_passes, self->dataset->tasks->len) : NULL);
  PcSelector selector = get_selector (result);

  for (guint i = 0; i < self->measured->len; i++)
    {
      PcTrack *track = pc_track_select (pc_track_get_unfiltered (self->measured->pdata[i]),
                                        selector, NULL, cancellable);

      if (track == NULL)
        return NULL;
      g_ptr_array_add (result->measured, track);
    }
  for (guint i = 0; i < self->dataset->tables->len; i++)
    g_ptr_array_add (result->tables, pc_event_table_select (self->dataset->tables->pdata[i],
                                                            selector.cpus, selector.tasks));
  if (g_cancellable_is_cancelled (cancellable))
    return NULL;

  assemble (result);
  return g_steal_pointer (&result);
}

PcSession *
pc_session_with_filter (PcSession *self, PcFilter *filter, GCancellable *cancellable)
{
  return apply_filter (self, filter, pc_filter_match_tasks (filter, self->dataset->tasks),
                       cancellable);
}

PcSession *
pc_session_with_filter_of (PcSession *self, PcSession *other, GCancellable *cancellable)
{
  guint8 *task_passes =
      pc_filter_match_other_tasks (other->filter, other->dataset->tasks, self->dataset->tasks);

  return apply_filter (self, other->filter, task_passes, cancellable);
}

/* Takes over `metric`, which inherits the place and rank of one that it replaces. */
static GPtrArray *
put_metric (GPtrArray *metrics, PcTrack *metric)
{
  GPtrArray *result = new_track_array ();
  gboolean replaced = FALSE;

  for (guint i = 0; i < metrics->len; i++)
    {
      PcTrack *other = metrics->pdata[i];
      gboolean same = g_str_equal (other->info->id, metric->info->id);

      if (same)
        metric->info->rank = other->info->rank;
      g_ptr_array_add (result, same ? metric : g_object_ref (other));
      replaced |= same;
    }
  if (!replaced)
    g_ptr_array_add (result, metric);
  return result;
}

PcSession *
pc_session_with_metric (PcSession *self, const char *name, const char *formula,
                        PcTextSpan *error_place, GError **error)
{
  PcTrack *metric =
      pc_metric_new_users (self->dataset, self->counters, name, formula, error_place, error);
  PcSession *result;

  if (metric == NULL)
    return NULL;

  result = new_beside (self, put_metric (self->metrics, metric), self->filter,
                       self->task_passes != NULL ? g_bytes_ref (self->task_passes) : NULL);
  for (guint i = 0; i < self->measured->len; i++)
    g_ptr_array_add (result->measured, g_object_ref (self->measured->pdata[i]));
  for (guint i = 0; i < self->tables->len; i++)
    g_ptr_array_add (result->tables, pc_event_table_ref (self->tables->pdata[i]));
  assemble (result);
  return result;
}
