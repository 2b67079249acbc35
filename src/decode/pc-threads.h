/* The recording's threads and their names over time. COMM and FORK records arrive out of order, so
 * they are collected first and followed once, at the end. A thread's index is also the index of the
 * first of its tasks. */

#pragma once

#include "series/pc-tasks.h"

G_BEGIN_DECLS

#define PC_THREADS_CACHE_SIZE 1024

typedef struct
{
  gint32 pid;
  gint32 tid;
  guint32 index;
} PcCachedThread;

typedef struct
{
  GPtrArray *threads;
  GHashTable *by_ids;
  GHashTable *by_tid;
  GArray *namings;
  GStringChunk *names;
  guint64 n_untimed_samples; /* so far; counted by the caller */
  gboolean has_renames;      /* whether any thread has more than one task */
  PcCachedThread cache[PC_THREADS_CACHE_SIZE];
} PcThreads;

void pc_threads_init (PcThreads *self);
void pc_threads_clear (PcThreads *self);

/* A pid of -1 matches the latest thread with that tid. A tid of -1 is PC_TASK_UNKNOWN. */
guint32 pc_threads_look_up (PcThreads *self, gint32 pid, gint32 tid);

static inline guint32
pc_threads_find (PcThreads *self, gint32 pid, gint32 tid)
{
  const PcCachedThread *cached = &self->cache[(guint32) tid % PC_THREADS_CACHE_SIZE];

  return cached->tid == tid && cached->pid == pid ? cached->index
                                                  : pc_threads_look_up (self, pid, tid);
}

/* `name` is raw bytes from the file. */
void pc_threads_add_name (PcThreads *self, guint32 thread, gint64 time_ns, const char *name,
                          gsize name_size);
void pc_threads_add_fork (PcThreads *self, guint32 thread, gint64 time_ns, guint32 parent);

/* Fills `tasks`, which holds only PC_TASK_UNKNOWN so far. No thread may be added after this. */
void pc_threads_resolve (PcThreads *self, GArray *tasks);

guint32 pc_threads_find_task (const PcThreads *self, guint32 thread, gint64 time_ns);

G_END_DECLS
