#include "config.h"

#include "record/pc-host.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define KERNEL_THREAD_FLAG 0x200000 /* PF_KTHREAD */

gboolean
pc_host_is_sandboxed (void)
{
  return g_getenv ("FLATPAK_ID") != NULL;
}

GStrv
pc_host_wrap (const char *const *argv, const char *folder)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

  if (pc_host_is_sandboxed ())
    {
      g_autofree char *directory = g_strconcat ("--directory=", folder ? folder : "/", NULL);

      /* --watch-bus interrupts the program if we die. */
      g_strv_builder_add_many (builder, "flatpak-spawn", "--host", "--watch-bus", directory, NULL);
    }
  g_strv_builder_addv (builder, (const char **) argv);
  return g_strv_builder_end (builder);
}

char *
pc_host_run (const char *program, ...)
{
  g_autoptr (GPtrArray) words = g_ptr_array_new_null_terminated (4, NULL, TRUE);
  g_auto (GStrv) argv = NULL;
  g_autofree char *output = NULL;
  int status;
  va_list args;

  va_start (args, program);
  for (const char *word = program; word != NULL; word = va_arg (args, const char *))
    g_ptr_array_add (words, (gpointer) word);
  va_end (args);

  argv = pc_host_wrap ((const char *const *) words->pdata, NULL);
  if (!g_spawn_sync (NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL,
                     &output, NULL, &status, NULL)
      || status != 0)
    return NULL;
  return g_steal_pointer (&output);
}

char *
pc_host_make_recordings_folder (void)
{
  char *folder = g_build_filename (g_get_user_data_dir (), "perfchart", "recordings", NULL);

  g_mkdir_with_parents (folder, 0700); /* a failure is reported when the output is made */
  return folder;
}

void
pc_process_free (gpointer data)
{
  PcProcess *self = data;

  g_free (self->command_line);
  g_free (self);
}

static void
add_process (GPtrArray *list, PcProcess process, char *words, gsize size)
{
  for (gsize i = 0; i < size; i++)
    if (g_ascii_iscntrl (words[i]))
      words[i] = ' ';
  process.command_line = g_strstrip (g_utf8_make_valid (words, size));
  g_ptr_array_add (list, g_memdup2 (&process, sizeof process));
}

static void
read_process (GPtrArray *list, const char *pid)
{
  g_autofree char *stat_path = g_strdup_printf ("/proc/%s/stat", pid);
  g_autofree char *words_path = g_strdup_printf ("/proc/%s/cmdline", pid);
  g_autofree char *exe_path = g_strdup_printf ("/proc/%s/exe", pid);
  g_autofree char *stat = NULL, *words = NULL, *exe = NULL;
  PcProcess process = { .pid = g_ascii_strtoll (pid, NULL, 10) };
  const char *name_end;
  guint flags;
  gsize size;
  char state;

  if (!g_file_get_contents (stat_path, &stat, NULL, NULL)
      || !g_file_get_contents (words_path, &words, &size, NULL)
      || (name_end = strrchr (stat, ')')) == NULL
      || sscanf (name_end, ") %c %d %*d %d %*d %*d %u", &state, &process.parent, &process.session,
                 &flags)
             != 4
      || state == 'Z' || (flags & KERNEL_THREAD_FLAG))
    return;

  /* The kernel guards this link by the same rule as perf_event_open(). */
  exe = g_file_read_link (exe_path, NULL);
  process.is_own = exe != NULL;
  add_process (list, process, words, size);
}

/* The sandbox's /proc shows only the sandbox. */
static void
ask_host_for_processes (GPtrArray *list)
{
  g_autofree char *text = pc_host_run ("ps", "-eww", "-o", "pid=,ppid=,sid=,uid=,s=,args=", NULL);
  g_auto (GStrv) lines = g_strsplit (text ? text : "", "\n", -1);

  for (char **line = lines; *line != NULL; line++)
    {
      PcProcess process = { 0 };
      guint uid;
      char state;
      int used;

      if (sscanf (*line, "%d %d %d %u %c%n", &process.pid, &process.parent, &process.session, &uid,
                  &state, &used)
              != 5
          || state == 'Z' || process.pid == 2 || process.parent == 2)
        continue;
      process.is_own = uid == getuid ();
      add_process (list, process, *line + used, strlen (*line + used));
    }
}

GPtrArray *
pc_host_list_processes (void)
{
  GPtrArray *list = g_ptr_array_new_with_free_func (pc_process_free);
  g_autoptr (GDir) dir = NULL;
  const char *name;

  if (pc_host_is_sandboxed ())
    ask_host_for_processes (list);
  else
    dir = g_dir_open ("/proc", 0, NULL);
  while (dir != NULL && (name = g_dir_read_name (dir)) != NULL)
    if (g_ascii_isdigit (*name))
      read_process (list, name);
  return list;
}

void
pc_host_signal (pid_t pid, int signal_number)
{
  g_autofree char *signal_text = g_strdup_printf ("-%d", signal_number);
  g_autofree char *pid_text = g_strdup_printf ("%d", pid);

  g_return_if_fail (pid > 1);

  if (pc_host_is_sandboxed ())
    g_free (pc_host_run ("kill", signal_text, pid_text, NULL));
  else
    kill (pid, signal_number);
}
