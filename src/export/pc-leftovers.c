#include "config.h"

#include "export/pc-leftovers.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

/* The list only grows and its items are reused, so a signal handler can walk it without a lock. */
struct _PcLeftover
{
  PcLeftover *next;
  gpointer path; /* atomic; NULL while the item is free */
};

static PcLeftover *leftovers; /* atomic */
static int is_dying;          /* atomic */
G_LOCK_DEFINE_STATIC (leftovers);

static void
remove_all (void)
{
  g_atomic_int_set (&is_dying, TRUE);
  for (PcLeftover *item = g_atomic_pointer_get (&leftovers); item != NULL; item = item->next)
    {
      const char *path = g_atomic_pointer_get (&item->path);

      if (path != NULL)
        unlink (path);
    }
}

static void
remove_and_die (int number)
{
  remove_all ();
  signal (number, SIG_DFL);
  raise (number);
}

static void
catch_endings (void)
{
  static const int numbers[] = { SIGHUP, SIGINT, SIGQUIT, SIGTERM };
  struct sigaction action = { .sa_handler = remove_and_die };

  atexit (remove_all);
  sigfillset (&action.sa_mask);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      struct sigaction old;

      if (sigaction (numbers[i], NULL, &old) == 0 && old.sa_handler == SIG_DFL)
        sigaction (numbers[i], &action, NULL);
    }
}

PcLeftover *
pc_leftover_add (const char *path)
{
  PcLeftover *item;

  G_LOCK (leftovers);
  if (leftovers == NULL)
    catch_endings ();

  item = leftovers;
  while (item != NULL && g_atomic_pointer_get (&item->path) != NULL)
    item = item->next;
  if (item == NULL)
    {
      item = g_new0 (PcLeftover, 1);
      item->next = leftovers;
      g_atomic_pointer_set (&leftovers, item);
    }
  g_atomic_pointer_set (&item->path, (gpointer) path);
  G_UNLOCK (leftovers);

  return item;
}

void
pc_leftover_forget (PcLeftover *self)
{
  g_atomic_pointer_set (&self->path, NULL);

  /* The thread that ends the process may still be reading the path, which the caller would free. */
  while (g_atomic_int_get (&is_dying))
    pause ();
}
