#include "config.h"

#include "model/pc-sketch.h"

#define N_LANES (PC_SKETCH_N_CPUS + 1)
#define NS_PER_MS G_GINT64_CONSTANT (1000000)

struct _PcSketch
{
  PcDataset *dataset;
  PcTrackData *track;
  PcSeriesBuilder builders[N_LANES]; /* by CPU + 1 */
  PcGaps *gaps[N_LANES];
};

PcSketch *
pc_sketch_new (gint64 end_ns)
{
  PcSketch *self = g_new0 (PcSketch, 1);
  g_autoptr (PcBuilder) builder = pc_builder_new (0, PC_SKETCH_N_CPUS);
  g_autofree char *path = pc_test_write (builder, "sketch.data");
  g_autoptr (PcSource) source = pc_source_open (path, NULL, NULL);

  self->dataset = pc_dataset_new (source);
  self->dataset->header = pc_header_new ();
  self->dataset->has_time = TRUE;
  self->dataset->range = (PcRange){ 0, end_ns };
  return self;
}

PcDataset *
pc_sketch_get_dataset (PcSketch *self)
{
  return self->dataset;
}

guint32
pc_sketch_task (PcSketch *self, gint32 pid, gint32 tid, const char *name)
{
  PcTask task = { pid, tid, g_strdup (name), g_strdup (name) };

  return g_array_append_val (self->dataset->tasks, task)->len - 1;
}

static void
finish_track (PcSketch *self)
{
  for (int lane = 0; lane < N_LANES; lane++)
    {
      g_autoptr (PcGaps) gaps = g_steal_pointer (&self->gaps[lane]);

      if (gaps != NULL)
        pc_gaps_seal (gaps);
      if (gaps != NULL || self->builders[lane].length > 0)
        g_ptr_array_add (self->track->series,
                         pc_series_builder_finish (&self->builders[lane],
                                                   (PcSeriesKind) self->track->info->kind, lane - 1,
                                                   gaps));
    }
}

PcTrackInfo *
pc_sketch_track (PcSketch *self, PcTrackKind kind, const char *id)
{
  finish_track (self);
  self->track = g_new (PcTrackData, 1);
  self->track->info = pc_track_info_new (kind, id, id, "Test");
  self->track->series = g_ptr_array_new_with_free_func ((GDestroyNotify) pc_series_unref);
  g_ptr_array_add (self->dataset->tracks, self->track);
  return self->track->info;
}

PcTrackInfo *
pc_sketch_counter (PcSketch *self, const char *id, const char *role)
{
  PcTrackInfo *info = pc_sketch_track (self, PC_TRACK_COUNTER, id);

  info->role = g_strdup (role);
  info->rank = 50;
  return info;
}

void
pc_sketch_point (PcSketch *self, gint32 cpu, gint64 time_ns, guint64 value, guint32 task)
{
  pc_series_builder_add (&self->builders[cpu + 1], time_ns, value, task);
}

void
pc_sketch_spread (PcSketch *self, gint32 cpu, PcRange interval, guint64 amount, guint32 task)
{
  pc_series_builder_add_spread (&self->builders[cpu + 1], interval, amount, task);
}

void
pc_sketch_gap (PcSketch *self, gint32 cpu, PcRange range)
{
  if (self->gaps[cpu + 1] == NULL)
    self->gaps[cpu + 1] = pc_gaps_new ();
  pc_gaps_add (self->gaps[cpu + 1], range, PC_GAP_LOST);
}

PcSession *
pc_sketch_finish (PcSketch *self)
{
  g_autoptr (PcDataset) dataset = self->dataset;

  finish_track (self);
  g_free (self);
  return pc_session_new (dataset);
}

static void
add_run_points (PcSketch *self, guint64 make_amount, guint64 worker_amount)
{
  for (gint64 time_ns = 0; time_ns < 2 * PC_NS_PER_SECOND; time_ns += NS_PER_MS)
    {
      if (time_ns < PC_NS_PER_SECOND)
        pc_sketch_point (self, 0, time_ns, make_amount, 1);
      pc_sketch_point (self, 1, time_ns, worker_amount, 2);
      pc_sketch_point (self, 2, time_ns, worker_amount, 3);
    }
}

PcSession *
pc_sketch_build_run (const char *worker, gint32 pid, guint64 worker_cycles)
{
  PcSketch *self = pc_sketch_new (2 * PC_NS_PER_SECOND);

  pc_sketch_task (self, 100, 100, "make");
  pc_sketch_task (self, pid, pid, worker);
  pc_sketch_task (self, pid, pid + 1, worker);
  pc_sketch_counter (self, "event/cycles", "cycles");
  add_run_points (self, 1000, worker_cycles);
  pc_sketch_counter (self, "event/instructions", "instructions");
  add_run_points (self, 500, 2 * worker_cycles);
  return pc_sketch_finish (self);
}

PcSession *
pc_sketch_filter (PcSession *session, PcFilterPart part, const char *list)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PcFilter) filter =
      pc_filter_with (pc_session_get_filter (session), part, list, &error);

  g_assert_no_error (error);
  return pc_session_with_filter (session, filter, NULL);
}
