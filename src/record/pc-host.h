/* Programs and processes of this machine, which inside Flatpak lie outside the sandbox. Most of
 * these calls wait for the disk or for a program, so the main thread makes none of those. */

#pragma once

#include <gio/gio.h>
#include <sys/types.h>

G_BEGIN_DECLS

typedef struct
{
  pid_t pid;
  pid_t parent;
  pid_t session;
  gboolean is_own;    /* perf may watch it without privileges */
  char *command_line; /* valid UTF-8 on one line */
} PcProcess;

/* Does not wait. */
gboolean pc_host_is_sandboxed (void);

/* The argument vector that runs `argv` on the host, in `folder` unless that is NULL. */
GStrv pc_host_wrap (const char *const *argv, const char *folder);

/* The program's standard output, or NULL unless it succeeds. The arguments end with NULL. */
char *pc_host_run (const char *program, ...) G_GNUC_NULL_TERMINATED;

/* Where recordings go that the user did not name; the same path in and outside the sandbox. */
char *pc_host_make_recordings_folder (void);

/* PcProcess of everything alive except kernel threads. */
GPtrArray *pc_host_list_processes (void);
void pc_process_free (gpointer data);

void pc_host_signal (pid_t pid, int signal_number);

G_END_DECLS
