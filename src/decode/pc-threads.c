#include "config.h"

#include "decode/pc-threads.h"

#include "format/pc-text.h"

typedef struct
{
  gint64 time_ns;
  guint32 task;
} Rename;

typedef struct
{
  gint32 pid;
  gint32 tid;
  guint32 index;
  guint32 task;    /* the current one, while namings are followed */
  GArray *renames; /* in time order; NULL for most threads */
  gboolean is_named;
  guint64 n_untimed_before_name; /* the file's untimed samples before its latest naming */
} Thread;

typedef struct
{
  gint64 time_ns;
  guint32 thread;
  guint32 parent;
  const char *name; /* NULL: it takes the parent's */
} Naming;

static guint
thread_hash (gconstpointer key)
{
  const Thread *thread = key;

  return (guint) thread->pid * 65599U + (guint) thread->tid;
}

static gboolean
thread_equal (gconstpointer a, gconstpointer b)
{
  const Thread *first = a;
  const Thread *second = b;

  return first->pid == second->pid && first->tid == second->tid;
}

static void
thread_free (gpointer data)
{
  Thread *thread = data;

  g_clear_pointer (&thread->renames, g_array_unref);
  g_free (thread);
}

static Thread *
add_thread (PcThreads *self, gint32 pid, gint32 tid)
{
  Thread *thread = g_new (Thread, 1);

  *thread = (Thread){ pid, tid, self->threads->len, self->threads->len };
  g_ptr_array_add (self->threads, thread);
  g_hash_table_insert (self->by_tid, GINT_TO_POINTER (tid), thread);
  return thread;
}

void
pc_threads_init (PcThreads *self)
{
  *self = (PcThreads){
    .threads = g_ptr_array_new_with_free_func (thread_free),
    .by_ids = g_hash_table_new (thread_hash, thread_equal),
    .by_tid = g_hash_table_new (NULL, NULL),
    .namings = g_array_new (FALSE, FALSE, sizeof (Naming)),
    .names = g_string_chunk_new (4096),
  };
  for (guint i = 0; i < PC_THREADS_CACHE_SIZE; i++)
    self->cache[i] = (PcCachedThread){ -1, -1, PC_TASK_UNKNOWN };
  add_thread (self, -1, -1);
}

void
pc_threads_clear (PcThreads *self)
{
  g_hash_table_unref (self->by_ids);
  g_hash_table_unref (self->by_tid);
  g_ptr_array_unref (self->threads);
  g_array_unref (self->namings);
  g_string_chunk_free (self->names);
}

static void
cache_thread (PcThreads *self, const Thread *thread)
{
  self->cache[(guint32) thread->tid % PC_THREADS_CACHE_SIZE] =
      (PcCachedThread){ thread->pid, thread->tid, thread->index };
}

guint32
pc_threads_look_up (PcThreads *self, gint32 pid, gint32 tid)
{
  Thread *namesake, *thread;

  if (tid == -1)
    return PC_TASK_UNKNOWN;
  namesake = g_hash_table_lookup (self->by_tid, GINT_TO_POINTER (tid));
  if (pid == -1)
    return (namesake != NULL ? namesake : add_thread (self, -1, tid))->index;

  thread = g_hash_table_lookup (self->by_ids, &(Thread){ pid, tid });
  if (thread == NULL)
    {
      thread = namesake != NULL && namesake->pid == -1 ? namesake : add_thread (self, pid, tid);
      thread->pid = pid;
      g_hash_table_add (self->by_ids, thread);
    }
  cache_thread (self, thread);
  return thread->index;
}

/* Later records of these ids get a new index, and earlier ones keep the old name. */
static Thread *
renew_thread (PcThreads *self, const Thread *old)
{
  Thread *thread = add_thread (self, old->pid, old->tid);

  g_hash_table_add (self->by_ids, thread);
  cache_thread (self, thread);
  return thread;
}

/* Without times, only the order of the file tells which samples came before a new name. */
static void
add_naming (PcThreads *self, Naming naming)
{
  Thread *thread = self->threads->pdata[naming.thread];

  if (naming.time_ns == 0 && self->n_untimed_samples > 0 && thread->is_named)
    {
      /* A FORK from the parent's buffer may follow the child's own COMM. */
      if (naming.name == NULL)
        return;
      if (thread->n_untimed_before_name < self->n_untimed_samples)
        thread = renew_thread (self, thread);
    }
  thread->is_named = TRUE;
  thread->n_untimed_before_name = self->n_untimed_samples;
  naming.thread = thread->index;
  g_array_append_val (self->namings, naming);
}

void
pc_threads_add_name (PcThreads *self, guint32 thread, gint64 time_ns, const char *name,
                     gsize name_size)
{
  g_autofree char *text = pc_text_from_bytes (name, name_size);
  Naming naming = { time_ns, thread, .name = g_string_chunk_insert_const (self->names, text) };

  if (thread != PC_TASK_UNKNOWN && *text != '\0')
    add_naming (self, naming);
}

void
pc_threads_add_fork (PcThreads *self, guint32 thread, gint64 time_ns, guint32 parent)
{
  Naming naming = { time_ns, thread, parent };

  if (thread != PC_TASK_UNKNOWN && parent != PC_TASK_UNKNOWN)
    add_naming (self, naming);
}

static gint
compare_namings (gconstpointer a, gconstpointer b)
{
  const Naming *first = a;
  const Naming *second = b;

  return (first->time_ns > second->time_ns) - (first->time_ns < second->time_ns);
}

static const Thread *
find_main_thread (const PcThreads *self, const Thread *thread)
{
  const Thread *found = g_hash_table_lookup (self->by_ids, &(Thread){ thread->pid, thread->pid });

  return found != NULL && thread->tid != thread->pid ? found : thread;
}

static PcTask *
current_task (GArray *tasks, const Thread *thread)
{
  return &g_array_index (tasks, PcTask, thread->task);
}

static void
start_task (PcThreads *self, GArray *tasks, Thread *thread, gint64 time_ns)
{
  PcTask task = { thread->pid, thread->tid };
  Rename rename = { time_ns, tasks->len };

  g_array_append_val (tasks, task);
  thread->task = rename.task;
  if (thread->renames == NULL)
    thread->renames = g_array_new (FALSE, FALSE, sizeof (Rename));
  g_array_append_val (thread->renames, rename);
  self->has_renames = TRUE;
}

/* As in perf, a thread's first name also holds for the time before it. */
static void
follow (PcThreads *self, GArray *tasks, const Naming *naming)
{
  Thread *thread = self->threads->pdata[naming->thread];
  const char *old_name = current_task (tasks, thread)->name;
  const char *name = naming->name;
  PcTask *task;

  if (name == NULL)
    name = current_task (tasks, self->threads->pdata[naming->parent])->name;
  if (name == NULL || g_strcmp0 (name, old_name) == 0)
    return;

  /* perf describes a running thread with a FORK and then a COMM, both at time 0. */
  if (old_name != NULL && naming->time_ns > 0)
    start_task (self, tasks, thread, naming->time_ns);
  task = current_task (tasks, thread);
  g_free (task->name);
  g_free (task->process_name);
  task->name = g_strdup (name);
  task->process_name = g_strdup (current_task (tasks, find_main_thread (self, thread))->name);
}

static void
fill_missing_names (PcThreads *self, GArray *tasks)
{
  for (guint i = PC_TASK_UNKNOWN + 1; i < tasks->len; i++)
    {
      PcTask *task = &g_array_index (tasks, PcTask, i);

      if (task->name == NULL)
        task->name = task->tid == 0 ? g_strdup ("swapper") : g_strdup_printf (":%d", task->tid);
    }
  for (guint i = PC_TASK_UNKNOWN + 1; i < tasks->len; i++)
    {
      PcTask *task = &g_array_index (tasks, PcTask, i);
      const Thread own = { task->pid, task->tid, i };
      const Thread *main_thread = find_main_thread (self, &own);

      if (task->process_name == NULL)
        task->process_name = g_strdup (g_array_index (tasks, PcTask, main_thread->index).name);
    }
}

void
pc_threads_resolve (PcThreads *self, GArray *tasks)
{
  for (guint i = PC_TASK_UNKNOWN + 1; i < self->threads->len; i++)
    {
      const Thread *thread = self->threads->pdata[i];
      PcTask task = { thread->pid, thread->tid };

      g_array_append_val (tasks, task);
    }
  g_array_sort (self->namings, compare_namings);
  for (guint i = 0; i < self->namings->len; i++)
    follow (self, tasks, &g_array_index (self->namings, Naming, i));
  fill_missing_names (self, tasks);
}

guint32
pc_threads_find_task (const PcThreads *self, guint32 thread, gint64 time_ns)
{
  const GArray *renames = ((const Thread *) self->threads->pdata[thread])->renames;
  guint low = 0;

  for (guint high = renames != NULL ? renames->len : 0; low < high;)
    {
      guint middle = low + (high - low) / 2;

      if (g_array_index (renames, Rename, middle).time_ns <= time_ns)
        low = middle + 1;
      else
        high = middle;
    }
  return low > 0 ? g_array_index (renames, Rename, low - 1).task : thread;
}
