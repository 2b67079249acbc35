#include "config.h"

#include "app/timeline/pc-live-chart.h"

#include <glib/gi18n.h>

/* The split of the present track by one grouping. */
typedef struct
{
  GCancellable *running; /* NULL unless it is being made */
  gboolean is_done;
  PcTrack *stack; /* may be NULL even so */
} Split;

typedef struct
{
  PcSession *session;
  PcTrack *track;
  PcGrouping grouping;
} SplitJob;

struct _PcLiveChart
{
  GObject parent_instance;
  PcDocument *document;
  PcRow *row;
  PcChart *chart;
  Split splits[2]; /* by PC_BY_PROCESS and PC_BY_THREAD */
};

G_DEFINE_FINAL_TYPE (PcLiveChart, pc_live_chart, G_TYPE_OBJECT)

static guint changed_signal;

static void rebuild (PcLiveChart *self);

static void
forget_splits (PcLiveChart *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (self->splits); i++)
    {
      g_cancellable_cancel (self->splits[i].running);
      g_clear_object (&self->splits[i].running);
      g_clear_object (&self->splits[i].stack);
      self->splits[i].is_done = FALSE;
    }
}

static void
free_job (gpointer data)
{
  SplitJob *job = data;

  g_object_unref (job->session);
  g_object_unref (job->track);
  g_free (job);
}

static void
split_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
  SplitJob *job = data;

  g_task_return_pointer (
      task, pc_chart_split (job->session, job->track, job->grouping, cancellable), g_object_unref);
}

/* The task holds no reference to `self`, which is still there unless the task was cancelled. */
static void
on_split_done (GObject *source, GAsyncResult *result, gpointer user_data)
{
  SplitJob *job = g_task_get_task_data (G_TASK (result));
  g_autoptr (GError) error = NULL;
  PcTrack *stack = g_task_propagate_pointer (G_TASK (result), &error);
  PcLiveChart *self = user_data;

  if (error != NULL)
    return;
  g_object_unref (self->splits[job->grouping].running);
  self->splits[job->grouping] = (Split){ NULL, TRUE, stack };
  rebuild (self);
}

/* The stack with a new reference, if it is needed and there; starts on it if need be. */
static PcTrack *
take_split (PcLiveChart *self, PcGrouping grouping)
{
  Split *split = &self->splits[grouping];
  g_autoptr (GTask) task = NULL;
  SplitJob *job;

  if (!pc_chart_needs_split (self->chart, grouping) || split->running != NULL)
    return NULL;
  if (split->is_done)
    return split->stack != NULL ? g_object_ref (split->stack) : NULL;

  job = g_new (SplitJob, 1);
  *job = (SplitJob){ g_object_ref (pc_document_get_session (self->document)),
                     g_object_ref (self->chart->track), grouping };
  split->running = g_cancellable_new ();
  task = g_task_new (NULL, split->running, on_split_done, self);
  g_task_set_task_data (task, job, free_job);
  g_task_run_in_thread (task, split_in_thread);
  return NULL;
}

static void
rebuild (PcLiveChart *self)
{
  g_autoptr (PcChart) old = self->chart;

  self->chart = pc_chart_new_for_row (self->document, self->row);
  if (old == NULL || self->chart == NULL || old->track != self->chart->track)
    forget_splits (self);
  if (self->chart != NULL)
    {
      self->chart->processes = take_split (self, PC_BY_PROCESS);
      self->chart->threads = take_split (self, PC_BY_THREAD);
    }
  g_signal_emit (self, changed_signal, 0);
}

static void
pc_live_chart_dispose (GObject *object)
{
  PcLiveChart *self = PC_LIVE_CHART (object);

  forget_splits (self);
  g_clear_pointer (&self->chart, pc_chart_free);
  g_clear_object (&self->document);
  g_clear_object (&self->row);
  G_OBJECT_CLASS (pc_live_chart_parent_class)->dispose (object);
}

static void
pc_live_chart_class_init (PcLiveChartClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = pc_live_chart_dispose;
  changed_signal = g_signal_new ("changed", PC_TYPE_LIVE_CHART, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);
}

static void
pc_live_chart_init (PcLiveChart *self)
{
}

PcLiveChart *
pc_live_chart_new (PcDocument *document, PcRow *row)
{
  static const char *const signals[] = { "notify::session", "notify::baseline",
                                         "notify::baseline-offset" };
  PcLiveChart *self = g_object_new (PC_TYPE_LIVE_CHART, NULL);

  self->document = g_object_ref (document);
  self->row = g_object_ref (row);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (document, signals[i], G_CALLBACK (rebuild), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (row, "changed", G_CALLBACK (rebuild), self, G_CONNECT_SWAPPED);
  rebuild (self);
  return self;
}

const PcChart *
pc_live_chart_get (PcLiveChart *self)
{
  return self->chart;
}

const char *
pc_live_chart_get_status (PcLiveChart *self)
{
  if (self->chart == NULL)
    return NULL;
  if (self->chart->processes == NULL && pc_chart_needs_split (self->chart, PC_BY_PROCESS))
    return self->splits[PC_BY_PROCESS].is_done
        ? _("This track knows no processes, so it cannot be stacked.")
        : _("Finding the busiest processes…");
  if (self->chart->threads == NULL && pc_chart_needs_split (self->chart, PC_BY_THREAD))
    return self->splits[PC_BY_THREAD].is_done
        ? _("This track knows neither CPUs nor threads, so it has no lanes.")
        : _("Finding the busiest threads…");
  return NULL;
}
