#include "config.h"

#include "record/pc-process-family.h"

struct _PcProcessFamily
{
  pid_t perf; /* 0 until it is found on the host */
  char *command_line;
  GHashTable *sessions; /* perf's, and those that descendants have begun */
  GArray *members;      /* pid_t, as of the last update */
};

PcProcessFamily *
pc_process_family_new (pid_t child, const char *const *argv)
{
  PcProcessFamily *self = g_new0 (PcProcessFamily, 1);
  g_autoptr (GString) start = g_string_new (NULL);

  /* Up to the output, whose name is new and so marks this run. */
  for (guint i = g_str_equal (argv[0], "pkexec"); argv[i] != NULL && !g_str_equal (argv[i], "--");
       i++)
    g_string_append_printf (start, "%s%s", start->len > 0 ? " " : "", argv[i]);
  self->command_line = g_strdup (start->str);
  self->sessions = g_hash_table_new (NULL, NULL);
  self->members = g_array_new (FALSE, FALSE, sizeof (pid_t));
  if (!pc_host_is_sandboxed ())
    {
      self->perf = child;
      g_hash_table_add (self->sessions, GINT_TO_POINTER (child));
    }
  return self;
}

void
pc_process_family_free (PcProcessFamily *self)
{
  g_free (self->command_line);
  g_hash_table_unref (self->sessions);
  g_array_unref (self->members);
  g_free (self);
}

/* Flatpak's helper starts each command in a session of its own. */
static void
find_on_host (PcProcessFamily *self, GPtrArray *processes)
{
  guint n_found = 0;
  pid_t found = 0;

  for (guint i = 0; i < processes->len; i++)
    {
      const PcProcess *process = processes->pdata[i];

      if (process->pid == process->session && strstr (process->command_line, self->command_line)
          && strstr (process->command_line, "flatpak-spawn") == NULL)
        {
          found = process->pid;
          n_found++;
        }
    }
  if (n_found == 1)
    {
      self->perf = found;
      g_hash_table_add (self->sessions, GINT_TO_POINTER (found));
    }
}

void
pc_process_family_update (PcProcessFamily *self)
{
  g_autoptr (GPtrArray) processes = pc_host_list_processes ();
  g_autoptr (GHashTable) pids = g_hash_table_new (NULL, NULL);
  GHashTable *alive = g_hash_table_new (NULL, NULL);
  guint n_before;

  if (self->perf == 0)
    find_on_host (self, processes);
  g_array_set_size (self->members, 0);
  do
    {
      n_before = g_hash_table_size (pids);
      for (guint i = 0; i < processes->len; i++)
        {
          const PcProcess *process = processes->pdata[i];
          gpointer session = GINT_TO_POINTER (process->session);

          if ((!g_hash_table_contains (self->sessions, session)
               && !g_hash_table_contains (pids, GINT_TO_POINTER (process->parent)))
              || !g_hash_table_add (pids, GINT_TO_POINTER (process->pid)))
            continue;
          g_hash_table_add (alive, session);
          g_hash_table_add (self->sessions, session);
          if (process->pid != self->perf)
            g_array_append_val (self->members, process->pid);
        }
    }
  while (g_hash_table_size (pids) > n_before);

  /* An empty session is forgotten, since a stranger can get its number. */
  g_hash_table_unref (self->sessions);
  self->sessions = alive;
}

guint
pc_process_family_signal (PcProcessFamily *self, int signal_number)
{
  pc_process_family_update (self);
  for (guint i = 0; i < self->members->len; i++)
    pc_host_signal (g_array_index (self->members, pid_t, i), signal_number);
  return self->members->len;
}
