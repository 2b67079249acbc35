#include "config.h"

#include "model/pc-query.h"
#include "model/pc-track-private.h"

G_DEFINE_FINAL_TYPE (PcTrack, pc_track, G_TYPE_OBJECT)

static void
pc_track_finalize (GObject *object)
{
  PcTrack *self = PC_TRACK (object);

  pc_track_info_unref (self->info);
  g_array_unref (self->lane_cpus);
  g_clear_pointer (&self->series, g_ptr_array_unref);
  g_clear_pointer (&self->parts, g_ptr_array_unref);
  g_clear_pointer (&self->formula, pc_formula_unref);
  g_clear_object (&self->unfiltered);
  G_OBJECT_CLASS (pc_track_parent_class)->finalize (object);
}

static void
pc_track_class_init (PcTrackClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_track_finalize;
}

static void
pc_track_init (PcTrack *self)
{
  self->lane_cpus = g_array_new (FALSE, FALSE, sizeof (gint32));
  self->spacing_ns = 1;
}

static PcTrack *
new_track (PcTrackInfo *info, PcRange extent)
{
  PcTrack *self = g_object_new (PC_TYPE_TRACK, NULL);

  self->info = pc_track_info_ref (info);
  self->extent = extent;
  return self;
}

static void
set_series (PcTrack *self, GPtrArray *series)
{
  guint64 total = 0;

  self->series = g_ptr_array_ref (series);
  for (guint i = 0; i < series->len; i++)
    {
      gint32 cpu = pc_series_get_cpu (series->pdata[i]);
      guint64 amount;

      g_array_append_val (self->lane_cpus, cpu);
      if (self->info->kind == PC_TRACK_COUNTER)
        self->overflows |= !pc_series_get_total (series->pdata[i], &amount)
                           || !g_uint64_checked_add (&total, total, amount);
    }
}

static int
compare_cpus (gconstpointer a, gconstpointer b)
{
  return (*(const gint32 *) a > *(const gint32 *) b) - (*(const gint32 *) a < *(const gint32 *) b);
}

static void
set_parts (PcTrack *self, GPtrArray *parts, PcFormula *formula)
{
  self->parts = g_ptr_array_ref (parts);
  self->formula = formula != NULL ? pc_formula_ref (formula) : NULL;

  for (guint i = 0; i < parts->len; i++)
    {
      PcTrack *part = parts->pdata[i];
      g_autoptr (GArray) missing = g_array_new (FALSE, FALSE, sizeof (gint32));

      for (guint lane = 0; lane < part->lane_cpus->len; lane++)
        if (!pc_track_find_lane (self, pc_track_get_lane_cpu (part, lane), NULL))
          g_array_append_val (missing, g_array_index (part->lane_cpus, gint32, lane));
      g_array_append_vals (self->lane_cpus, missing->data, missing->len);
      if (missing->len > 0)
        g_array_sort (self->lane_cpus, compare_cpus);
    }
}

PcTrack *
pc_track_new (PcTrackInfo *info, PcRange extent, GPtrArray *series)
{
  PcTrack *self = new_track (info, extent);
  gboolean has_points = FALSE;

  set_series (self, series);
  for (guint i = 0; i < series->len; i++)
    {
      has_points |= pc_series_get_length (series->pdata[i]) > 0;
      self->knows_cpus |= pc_series_get_cpu (series->pdata[i]) >= 0;
      self->knows_tasks |= pc_series_has_tasks (series->pdata[i]);
    }
  self->knows_cpus |= !has_points;
  self->knows_tasks |= !has_points;

  if (info->kind == PC_TRACK_LEVEL || info->kind == PC_TRACK_STATE)
    self->knows_tasks = FALSE;
  if (info->kind == PC_TRACK_COUNTER)
    self->spacing_ns = pc_estimate_spacing_ns (series);
  return self;
}

PcTrack *
pc_track_new_composite (PcTrackInfo *info, PcRange extent, GPtrArray *parts, PcFormula *formula)
{
  PcTrack *self = new_track (info, extent);

  set_parts (self, parts, formula);
  self->knows_cpus = self->knows_tasks = TRUE;
  for (guint i = 0; i < parts->len; i++)
    {
      PcTrack *part = parts->pdata[i];

      self->knows_cpus &= part->knows_cpus;
      self->knows_tasks &= part->knows_tasks;
      self->spacing_ns = MAX (self->spacing_ns, part->spacing_ns);
    }
  if (formula != NULL)
    self->spacing_ns = pc_widen_metric_spacing_ns (self);
  return self;
}

/* A lane without CPU and points holds gaps of every CPU, as for an event that was never counted. */
static gboolean
is_on_cpus (const PcSeries *series, const PcCpuSet *cpus)
{
  gint32 cpu = pc_series_get_cpu (series);

  return pc_cpu_set_contains (cpus, cpu) || (cpu < 0 && pc_series_get_length (series) == 0);
}

static GPtrArray *
select_series (PcTrack *self, PcSelector selector, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func ((GDestroyNotify) pc_series_unref);

  for (guint i = 0; i < self->series->len; i++)
    {
      PcSeries *series = self->series->pdata[i];

      if (g_cancellable_is_cancelled (cancellable))
        return NULL;
      if (is_on_cpus (series, selector.cpus))
        g_ptr_array_add (kept, selector.tasks != NULL
                                   ? pc_series_select_tasks (series, selector.tasks)
                                   : pc_series_ref (series));
    }
  return g_steal_pointer (&kept);
}

static GPtrArray *
select_parts (PcTrack *self, PcSelector selector, PcIgnoredFilters ignored, GHashTable *selected,
              GCancellable *cancellable)
{
  g_autoptr (GPtrArray) kept = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < self->parts->len; i++)
    {
      PcTrack *part = self->parts->pdata[i];
      PcTrack *made = selected != NULL ? g_hash_table_lookup (selected, part->info->id) : NULL;

      if (made != NULL && made->unfiltered == part && made->ignored == ignored)
        g_object_ref (made);
      else
        made = pc_track_select (part, selector, NULL, cancellable);
      if (made == NULL)
        return NULL;
      g_ptr_array_add (kept, made);
    }
  return g_steal_pointer (&kept);
}

PcTrack *
pc_track_select (PcTrack *self, PcSelector selector, GHashTable *selected,
                 GCancellable *cancellable)
{
  g_autoptr (GPtrArray) kept = NULL;
  PcIgnoredFilters ignored = 0;
  PcTrack *result;

  if (selector.cpus == NULL && selector.tasks == NULL)
    return g_object_ref (self);

  /* What one input of a metric cannot follow, none may: the ratio would mean nothing. */
  if (!self->knows_cpus && g_steal_pointer (&selector.cpus) != NULL)
    ignored |= PC_IGNORES_CPUS;
  if (!self->knows_tasks && g_steal_pointer (&selector.tasks) != NULL)
    ignored |= PC_IGNORES_TASKS;

  kept = self->series != NULL ? select_series (self, selector, cancellable)
                              : select_parts (self, selector, ignored, selected, cancellable);
  if (kept == NULL)
    return NULL;

  result = new_track (self->info, self->extent);
  if (self->series != NULL)
    set_series (result, kept);
  else
    set_parts (result, kept, self->formula);
  result->is_users = self->is_users;
  result->unfiltered = g_object_ref (pc_track_get_unfiltered (self));
  result->spacing_ns = self->spacing_ns;
  result->knows_cpus = self->knows_cpus;
  result->knows_tasks = self->knows_tasks;
  result->ignored = self->ignored | ignored;
  return result;
}

PcTrack *
pc_track_get_unfiltered (PcTrack *self)
{
  return self->unfiltered != NULL ? self->unfiltered : self;
}

const PcTrackInfo *
pc_track_get_info (PcTrack *self)
{
  return self->info;
}

const char *
pc_track_get_id (PcTrack *self)
{
  return self->info->id;
}

PcTrackKind
pc_track_get_kind (PcTrack *self)
{
  return self->info->kind;
}

PcIgnoredFilters
pc_track_get_ignored_filters (PcTrack *self)
{
  return self->ignored;
}

guint
pc_track_get_n_lanes (PcTrack *self)
{
  return self->lane_cpus->len;
}

gint32
pc_track_get_lane_cpu (PcTrack *self, guint lane)
{
  g_assert (lane < self->lane_cpus->len);
  return g_array_index (self->lane_cpus, gint32, lane);
}

gboolean
pc_track_find_lane (PcTrack *self, gint32 cpu, guint *lane)
{
  return g_array_binary_search (self->lane_cpus, &cpu, compare_cpus, lane);
}

gboolean
pc_track_knows_cpus (PcTrack *self)
{
  return self->knows_cpus;
}

gboolean
pc_track_knows_tasks (PcTrack *self)
{
  return self->knows_tasks;
}

PcSeries *
pc_track_get_series (PcTrack *self, guint lane)
{
  if (self->series == NULL)
    return NULL;
  g_assert (lane < self->series->len);
  return self->series->pdata[lane];
}

guint
pc_track_get_n_parts (PcTrack *self)
{
  return self->parts != NULL ? self->parts->len : 0;
}

PcTrack *
pc_track_get_part (PcTrack *self, guint index)
{
  g_assert (index < pc_track_get_n_parts (self));
  return self->parts->pdata[index];
}

PcFormula *
pc_track_get_formula (PcTrack *self)
{
  return self->formula;
}

const char *
pc_track_get_formula_name (PcTrack *self)
{
  return self->is_users ? self->info->title : NULL;
}

static gboolean
is_series_blank (const PcSeries *series)
{
  guint64 total;

  if (pc_series_get_kind (series) != PC_SERIES_COUNTER)
    return pc_series_get_length (series) == 0;
  return pc_series_get_total (series, &total) && total == 0;
}

gboolean
pc_track_is_blank (PcTrack *self)
{
  gboolean blank = TRUE;
  PcSummary summary;

  for (guint i = 0; blank && self->series != NULL && i < self->series->len; i++)
    blank = is_series_blank (self->series->pdata[i]);
  for (guint i = 0; blank && i < pc_track_get_n_parts (self); i++)
    blank = pc_track_is_blank (self->parts->pdata[i]);
  if (self->formula == NULL || (blank && self->parts->len > 0))
    return blank;

  pc_track_summarize (self, PC_ALL_LANES, self->extent, &summary);
  return !summary.known;
}

gint64
pc_track_get_spacing_ns (PcTrack *self)
{
  return self->spacing_ns;
}
