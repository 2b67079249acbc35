/* A regular file is written under a temporary name beside it and then renamed. g_file_replace()
 * does that only for some older files, and otherwise writes in place. */

#include "config.h"

#include "export/pc-output.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "export/pc-leftovers.h"
#include "format/pc-text.h"

#define BUFFER_SIZE (64 * 1024)
#define MAX_LINKS 40

/* An unbuffered stream whose errors name the file. */
#define PC_TYPE_SINK (pc_sink_get_type ())
G_DECLARE_FINAL_TYPE (PcSink, pc_sink, PC, SINK, GOutputStream)

struct _PcSink
{
  GOutputStream parent_instance;
  PcOutput *output; /* NULL once that is freed */
};

G_DEFINE_FINAL_TYPE (PcSink, pc_sink, G_TYPE_OUTPUT_STREAM)

struct _PcOutput
{
  char *name; /* for messages; NULL for standard output */
  int fd;
  int failure; /* the errno of the first write that failed */

  /* Set unless bytes go straight to a device, pipe or inherited descriptor. */
  char *target;
  char *temporary;
  PcLeftover *leftover;
  gboolean replaces;

  PcSink *sink;
  GOutputStream *stream;
};

static gboolean
fail (PcOutput *self, int number, GError **error)
{
  GIOErrorEnum code = g_io_error_from_errno (number);

  if (self->name == NULL)
    g_set_error (error, G_IO_ERROR, code,
                 _("Could not write to standard output: %s"), g_strerror (number));
  else
    g_set_error (error, G_IO_ERROR, code,
                 _("Could not write “%s”: %s"), self->name, g_strerror (number));
  return FALSE;
}

/* Waits for room in a pipe, so that a reader who has stopped cannot block Cancel. */
static void
wait_for_room (int fd, GCancellable *cancellable)
{
  GPollFD fds[2] = { { .fd = fd, .events = G_IO_OUT } };
  gboolean can_cancel = g_cancellable_make_pollfd (cancellable, &fds[1]);

  g_poll (fds, can_cancel ? 2 : 1, -1);
  if (can_cancel)
    g_cancellable_release_fd (cancellable);
}

static gssize
pc_sink_write (GOutputStream *stream, const void *buffer, gsize count, GCancellable *cancellable,
               GError **error)
{
  PcOutput *output = PC_SINK (stream)->output;

  if (output == NULL)
    return count;

  while (output->failure == 0)
    {
      gssize written;

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return -1;
      written = write (output->fd, buffer, count);
      if (written >= 0)
        return written;
      if (errno == EAGAIN)
        wait_for_room (output->fd, cancellable);
      else if (errno != EINTR)
        output->failure = errno;
    }
  fail (output, output->failure, error);
  return -1;
}

static void
pc_sink_class_init (PcSinkClass *klass)
{
  G_OUTPUT_STREAM_CLASS (klass)->write_fn = pc_sink_write;
}

static void
pc_sink_init (PcSink *self)
{
}

static gboolean
is_same_file (const char *path, const struct stat *file)
{
  struct stat other;

  return stat (path, &other) == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

static gboolean
belongs_to_recording (const struct stat *file, const PcSource *recording)
{
  const char *path = pc_source_get_path (recording);
  g_autofree char *parent = NULL;
  g_autoptr (GDir) folder = NULL;
  const char *name;

  if (g_str_equal (path, "-"))
    return is_same_file ("/dev/stdin", file);

  /* A directory can also be opened by its file "data". */
  if (pc_source_get_n_parts (recording) > 1 && !g_file_test (path, G_FILE_TEST_IS_DIR))
    parent = g_path_get_dirname (path);
  folder = g_dir_open (parent != NULL ? parent : path, 0, NULL);
  while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
    {
      g_autofree char *part = g_build_filename (parent != NULL ? parent : path, name, NULL);
      gboolean is_part = g_str_equal (name, "data")
                         || (g_str_has_prefix (name, "data.") && g_ascii_isdigit (name[5]));

      if (is_part && is_same_file (part, file))
        return TRUE;
    }
  return is_same_file (path, file);
}

/* Follows symbolic links to the name that they stand for, which need not exist. If they lead to one
 * of this process's descriptors, as /dev/stdout does, sets `fd` and returns NULL. */
static char *
follow_links (const char *path, int *fd)
{
  g_autofree char *current = g_strdup (path);

  for (guint i = 0; i < MAX_LINKS; i++)
    {
      g_autofree char *link = g_file_read_link (current, NULL);
      g_autofree char *folder = g_path_get_dirname (current);
      g_autofree char *name = g_path_get_basename (current);
      struct stat status;

      if (link == NULL)
        break;
      if (stat (folder, &status) == 0 && is_same_file ("/proc/self/fd", &status))
        {
          *fd = (int) g_ascii_strtoll (name, NULL, 10);
          return NULL;
        }
      g_free (current);
      current = g_path_is_absolute (link) ? g_strdup (link) : g_build_filename (folder, link, NULL);
    }
  return g_steal_pointer (&current);
}

static gboolean
open_temporary (PcOutput *self, const struct stat *older, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (self->target);

  /* A rename would get past a file's write protection. */
  if (older != NULL && access (self->target, W_OK) != 0)
    return fail (self, errno, error);

  self->replaces = older != NULL;
  self->temporary = g_build_filename (folder, ".perfchart-XXXXXX", NULL);
  self->leftover = pc_leftover_add (self->temporary);
  self->fd = g_mkstemp_full (self->temporary, O_WRONLY | O_CLOEXEC, older != NULL ? 0600 : 0666);
  if (self->fd < 0)
    {
      int number = errno;

      g_clear_pointer (&self->leftover, pc_leftover_forget);
      return fail (self, number, error);
    }

  /* Not every user or file system can keep these, and the contents matter more. */
  if (older != NULL && fchown (self->fd, older->st_uid, older->st_gid) != 0)
    g_debug ("The owner of %s changes", self->name);
  if (older != NULL)
    fchmod (self->fd, older->st_mode & 0777);
  return TRUE;
}

static gboolean
open_file (PcOutput *self, const char *path, const PcSource *recording, GError **error)
{
  int inherited = STDOUT_FILENO;
  g_autofree char *target = path != NULL ? follow_links (path, &inherited) : NULL;
  struct stat older;
  gboolean exists = (target != NULL ? stat (target, &older) : fstat (inherited, &older)) == 0;

  if (!exists && errno != ENOENT)
    return fail (self, errno, error);
  if (exists && S_ISREG (older.st_mode) && recording != NULL
      && belongs_to_recording (&older, recording))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_EXISTS,
                   _("“%s” is the recording itself. Choose another name for the output."),
                      self->name != NULL ? self->name : "/dev/stdout");
      return FALSE;
    }

  if (target == NULL)
    self->fd = fcntl (inherited, F_DUPFD_CLOEXEC, 3);
  else if (exists && !S_ISREG (older.st_mode))
    {
      self->fd = open (target, O_WRONLY | O_CLOEXEC | O_NOCTTY);
      if (self->fd >= 0)
        fcntl (self->fd, F_SETFL, O_NONBLOCK);
    }
  else
    {
      self->target = g_steal_pointer (&target);
      return open_temporary (self, exists ? &older : NULL, error);
    }
  return self->fd >= 0 || fail (self, errno, error);
}

PcOutput *
pc_output_open (const char *path, const PcSource *recording, GError **error)
{
  g_autoptr (PcOutput) self = g_new0 (PcOutput, 1);

  /* A closed pipe and a limit on file size are errors to report, not reasons to die. */
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);

  self->fd = -1;
  if (g_strcmp0 (path, "-") == 0)
    path = NULL;
  if (path != NULL)
    self->name = pc_text_from_bytes (path, -1);
  if (!open_file (self, path, recording, error))
    return NULL;

  self->sink = g_object_new (PC_TYPE_SINK, NULL);
  self->sink->output = self;
  self->stream = g_buffered_output_stream_new_sized (G_OUTPUT_STREAM (self->sink), BUFFER_SIZE);
  return g_steal_pointer (&self);
}

GOutputStream *
pc_output_get_stream (PcOutput *self)
{
  return self->stream;
}

gboolean
pc_output_commit (PcOutput *self, GError **error)
{
  int fd = self->fd;

  if (!g_output_stream_close (self->stream, NULL, error))
    return FALSE;
  if (self->failure != 0)
    return fail (self, self->failure, error);

  /* An older file is given up only once the new one is on the disk. */
  if (self->replaces && fsync (fd) != 0 && errno != EINVAL)
    return fail (self, errno, error);

  self->fd = -1;
  if (close (fd) != 0 || (self->target != NULL && g_rename (self->temporary, self->target) != 0))
    return fail (self, errno, error);

  g_clear_pointer (&self->leftover, pc_leftover_forget);
  return TRUE;
}

void
pc_output_free (PcOutput *self)
{
  if (self->sink != NULL)
    self->sink->output = NULL;
  g_clear_object (&self->stream);
  g_clear_object (&self->sink);

  if (self->fd >= 0)
    close (self->fd);
  if (self->leftover != NULL)
    {
      g_unlink (self->temporary);
      pc_leftover_forget (self->leftover);
    }
  g_free (self->temporary);
  g_free (self->target);
  g_free (self->name);
  g_free (self);
}
