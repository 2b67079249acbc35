#include "config.h"

#include "decode/pc-dataset.h"

static void
track_data_free (gpointer data)
{
  PcTrackData *track = data;

  pc_track_info_unref (track->info);
  g_ptr_array_unref (track->series);
  g_free (track);
}

static void
hint_free (gpointer data)
{
  PcHint *hint = data;

  g_free (hint->message);
  g_free (hint->command);
  g_free (hint);
}

PcDataset *
pc_dataset_new (PcSource *source)
{
  PcDataset *self = g_atomic_rc_box_new0 (PcDataset);

  self->source = pc_source_ref (source);
  self->event_totals = g_array_new (FALSE, TRUE, sizeof (PcEventTotal));
  self->tasks = pc_tasks_new ();
  self->tracks = g_ptr_array_new_with_free_func (track_data_free);
  self->tables = g_ptr_array_new_with_free_func ((GDestroyNotify) pc_event_table_unref);
  self->problems = pc_problems_new ();
  self->hints = g_ptr_array_new_with_free_func (hint_free);
  self->metric_families = g_ptr_array_new ();
  return self;
}

PcDataset *
pc_dataset_ref (PcDataset *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
dataset_clear (gpointer data)
{
  PcDataset *self = data;

  pc_source_unref (self->source);
  g_clear_pointer (&self->header, pc_header_unref);
  g_array_unref (self->event_totals);
  g_array_unref (self->tasks);
  g_ptr_array_unref (self->tracks);
  g_ptr_array_unref (self->tables);
  g_ptr_array_unref (self->problems);
  g_ptr_array_unref (self->hints);
  g_ptr_array_unref (self->metric_families);
}

void
pc_dataset_unref (PcDataset *self)
{
  g_atomic_rc_box_release_full (self, dataset_clear);
}
