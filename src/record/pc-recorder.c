#include "config.h"

#include "record/pc-recorder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "record/pc-process-family.h"
#include "record/pc-review.h"

#define TICK_MS 50
#define GRACE_US (2 * G_USEC_PER_SEC) /* for processes to end before they are killed */
#define MAX_OUTPUT (32 * 1024)        /* bytes kept of the end of the output */
#define HEADER_SIZE 104
#define DATA_SIZE_OFFSET 48

struct _PcRecorder
{
  GObject parent_instance;
  PcPlan *plan;
  PcTarget *target;

  GMutex mutex; /* guards the rest */
  gint64 start_us;
  guint64 file_size;
  GString *output;
};

G_DEFINE_FINAL_TYPE (PcRecorder, pc_recorder, G_TYPE_OBJECT)

typedef struct
{
  GPid pid;
  int file, input, output; /* descriptors, or -1 */
} Child;

static void
pc_recorder_finalize (GObject *object)
{
  PcRecorder *self = PC_RECORDER (object);

  pc_plan_unref (self->plan);
  pc_target_unref (self->target);
  g_mutex_clear (&self->mutex);
  g_string_free (self->output, TRUE);
  G_OBJECT_CLASS (pc_recorder_parent_class)->finalize (object);
}

static void
pc_recorder_class_init (PcRecorderClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_recorder_finalize;
}

static void
pc_recorder_init (PcRecorder *self)
{
  g_mutex_init (&self->mutex);
  self->output = g_string_new (NULL);
}

PcRecorder *
pc_recorder_new (const PcPlan *plan, PcTarget *target)
{
  PcRecorder *self = g_object_new (PC_TYPE_RECORDER, NULL);

  self->plan = pc_plan_copy (plan);
  self->target = pc_target_ref (target);
  return self;
}

static void
close_descriptor (int *fd)
{
  if (*fd >= 0)
    close (*fd);
  *fd = -1;
}

/* perf renames a file that has content, but writes into an empty one and keeps its owner. */
static int
create_output (PcPlan *plan, GError **error)
{
  for (;;)
    {
      g_autofree char *path = NULL;
      int fd;

      pc_plan_choose_fresh_output (plan);
      path = pc_plan_get_output_path (plan);
      fd = open (path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
      if (fd < 0 && errno == EEXIST)
        continue;
      if (fd < 0)
        pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                      _("“%s” cannot be created: %s."), path, g_strerror (errno));
      return fd;
    }
}

static void
set_up_child (gpointer data)
{
  setsid ();
  dup2 (STDOUT_FILENO, STDERR_FILENO);
  /* A program started in the background ignores it, and so would the workload. */
  signal (SIGINT, SIG_DFL);
  prctl (PR_SET_PDEATHSIG, SIGINT);
}

static gboolean
spawn (PcOutcome *outcome, Child *child, GError **error)
{
  const PcPlan *plan = outcome->plan;
  g_autofree char *folder = g_canonicalize_filename (plan->folder, NULL);
  g_auto (GStrv) argv = pc_host_wrap ((const char *const *) outcome->command->argv, folder);
  g_auto (GStrv) environment = g_environ_unsetenv (g_get_environ (), "LIBPFM_ENCODE_INACTIVE");

  /* Without a workload the input stays open: under pkexec, its end is what ends perf. */
  return g_spawn_async_with_pipes (
      folder, argv, environment, G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, set_up_child,
      NULL, &child->pid, plan->workload[0] ? NULL : &child->input, &child->output, NULL, error);
}

/* Waits up to `timeout_ms` for output. Returns whether there was any. */
static gboolean
gather (PcRecorder *self, Child *child, int timeout_ms)
{
  GPollFD poll = { child->output, G_IO_IN };
  char buffer[MAX_OUTPUT];
  gssize size = 0;
  struct stat info;

  if (g_poll (&poll, 1, timeout_ms) > 0
      && (size = read (child->output, buffer, sizeof buffer)) == 0)
    close_descriptor (&child->output);

  g_mutex_lock (&self->mutex);
  g_string_append_len (self->output, buffer, MAX (size, 0));
  if (self->output->len > 2 * MAX_OUTPUT)
    g_string_erase (self->output, 0, self->output->len - MAX_OUTPUT);
  if (fstat (child->file, &info) == 0)
    self->file_size = info.st_size;
  if (self->start_us == 0 && self->file_size > 0)
    self->start_us = g_get_monotonic_time ();
  g_mutex_unlock (&self->mutex);
  return size > 0;
}

/* Leaves it unreaped, so that nobody else can get its number while we send signals. */
static gboolean
has_ended (const Child *child)
{
  siginfo_t info = { 0 };

  return waitid (P_PID, child->pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

/* perf itself is never killed: that would leave a file without its header. */
static void
supervise (PcRecorder *self, Child *child, PcOutcome *outcome, GCancellable *stop)
{
  g_autoptr (PcProcessFamily) family =
      pc_process_family_new (child->pid, (const char *const *) outcome->command->argv);
  gint64 next_us = g_get_monotonic_time () + G_USEC_PER_SEC / 2, deadline_us;
  int status = 0;

  while (!has_ended (child))
    {
      gather (self, child, TICK_MS);
      if (!outcome->was_stopped && g_cancellable_is_cancelled (stop))
        {
          outcome->was_stopped = TRUE;
          pc_process_family_signal (family, SIGINT);
          kill (child->pid, SIGINT);
          close_descriptor (&child->input);
        }
      else if (g_get_monotonic_time () < next_us)
        continue;
      else if (outcome->was_stopped)
        {
          pc_process_family_signal (family, SIGKILL); /* perf waits for its workload */
          kill (child->pid, SIGINT);
        }
      else
        pc_process_family_update (family);
      next_us = g_get_monotonic_time () + GRACE_US;
    }

  deadline_us = g_get_monotonic_time () + GRACE_US;
  for (int number = SIGTERM; pc_process_family_signal (family, number) > 0;)
    {
      gint64 late_us = g_get_monotonic_time () - deadline_us;

      if (late_us > GRACE_US)
        break; /* it is not ours to kill */
      number = late_us > 0 ? SIGKILL : 0;
      gather (self, child, 0);
      g_usleep (TICK_MS * 1000);
    }
  for (guint i = 0; i < 64 && gather (self, child, 0); i++)
    continue;
  waitpid (child->pid, &status, 0);
  outcome->exit_status = WIFSIGNALED (status) ? 128 + WTERMSIG (status) : WEXITSTATUS (status);
}

/* The status tells little: it is the workload's, or a signal after a good stop. */
static void
judge_file (PcOutcome *outcome, int file)
{
  g_autofree char *path = pc_plan_get_output_path (outcome->plan);
  guint64 data_size = 0;
  struct stat info;

  if (fstat (file, &info) != 0 || pread (file, &data_size, sizeof data_size, DATA_SIZE_OFFSET) < 0)
    return;
  /* A perf that was killed leaves records behind an unfinished header; those are worth keeping. */
  if (data_size > 0
      || (info.st_size > HEADER_SIZE && outcome->exit_status > 128
          && outcome->exit_status < 128 + NSIG && !outcome->was_stopped)
      || info.st_size > 1 << 20)
    outcome->path = g_steal_pointer (&path);
  else
    g_unlink (path);
}

PcOutcome *
pc_recorder_run (PcRecorder *self, GCancellable *stop)
{
  PcOutcome *outcome = g_new0 (PcOutcome, 1);
  Child child = { .input = -1, .output = -1 };
  g_autoptr (GError) error = NULL;

  outcome->plan = pc_plan_copy (self->plan);
  outcome->plan->pfm_form = FALSE; /* few perfs have it, and -e gives the same attr */
  outcome->target = pc_target_ref (self->target);
  outcome->advice = pc_advice_list_new ();
  if (g_str_equal (outcome->plan->output, "-")) /* to perf that is its standard output */
    pc_plan_set_text (&outcome->plan->output, "./-");

  child.file = create_output (outcome->plan, &error);
  if (child.file >= 0)
    {
      outcome->command = pc_perf_command_new (outcome->plan, self->target, &error);
      if (outcome->command != NULL && spawn (outcome, &child, &error))
        supervise (self, &child, outcome, stop);
      judge_file (outcome, child.file);
    }
  close_descriptor (&child.file);
  close_descriptor (&child.input);
  close_descriptor (&child.output);
  outcome->output = pc_recorder_dup_output (self);

  if (error == NULL)
    pc_outcome_explain (outcome);
  else if (g_error_matches (error, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT) && !outcome->plan->elevate)
    pc_advise_missing_perf (outcome->advice);
  else
    pc_advice_add (outcome->advice, PC_ADVICE_ERROR, "failed", "%s", error->message);
  return outcome;
}

gint64
pc_recorder_get_elapsed_us (PcRecorder *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return self->start_us > 0 ? g_get_monotonic_time () - self->start_us : 0;
}

guint64
pc_recorder_get_file_size (PcRecorder *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return self->file_size;
}

char *
pc_recorder_dup_output (PcRecorder *self)
{
  G_GNUC_UNUSED g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->mutex);

  return g_utf8_make_valid (self->output->str, self->output->len);
}
