#include "config.h"

#include "record/pc-plan.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

PcPlan *
pc_plan_new (void)
{
  PcPlan *self = g_atomic_rc_box_new0 (PcPlan);

  self->events = pc_event_list_new ();
  self->frequency_hz = PC_DEFAULT_FREQUENCY_HZ;
  self->period = 1000000;
  self->interval_ms = 100;
  self->workload = g_new0 (char *, 1);
  self->pids = g_strdup ("");
  self->cpus = g_strdup ("");
  self->folder = g_strdup ("");
  self->output = g_strdup (PC_DEFAULT_OUTPUT);
  return self;
}

PcPlan *
pc_plan_copy (const PcPlan *self)
{
  PcPlan *copy = g_atomic_rc_box_new (PcPlan);

  *copy = *self;
  copy->events = pc_event_list_new ();
  pc_event_list_extend (copy->events, self->events);
  copy->workload = g_strdupv (self->workload);
  copy->pids = g_strdup (self->pids);
  copy->cpus = g_strdup (self->cpus);
  copy->folder = g_strdup (self->folder);
  copy->output = g_strdup (self->output);
  return copy;
}

PcPlan *
pc_plan_ref (PcPlan *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
plan_clear (gpointer data)
{
  PcPlan *self = data;

  g_ptr_array_unref (self->events);
  g_strfreev (self->workload);
  g_free (self->pids);
  g_free (self->cpus);
  g_free (self->folder);
  g_free (self->output);
}

void
pc_plan_unref (PcPlan *self)
{
  g_atomic_rc_box_release_full (self, plan_clear);
}

void
pc_plan_set_text (char **field, const char *text)
{
  char *copy = g_strdup (text);

  g_free (*field);
  *field = copy;
}

void
pc_plan_set_workload (PcPlan *self, const char *const *argv)
{
  g_strfreev (self->workload);
  self->workload = argv ? g_strdupv ((GStrv) argv) : g_new0 (char *, 1);
}

gboolean
pc_plan_is_cpu_wide (const PcPlan *self)
{
  return self->watch == PC_WATCH_CPUS || self->watch == PC_WATCH_SYSTEM;
}

PcListedEvent *
pc_plan_find_pt (const PcPlan *self)
{
  for (guint i = 0; i < self->events->len; i++)
    if (g_str_has_prefix (((PcListedEvent *) self->events->pdata[i])->text, "intel_pt/"))
      return self->events->pdata[i];
  return NULL;
}

char *
pc_plan_get_output_path (const PcPlan *self)
{
  g_autofree char *folder = g_canonicalize_filename (self->folder, NULL);

  /* Not canonical: ".." after a symbolic link must mean to us what it means to perf. */
  return g_path_is_absolute (self->output) ? g_strdup (self->output)
                                           : g_build_filename (folder, self->output, NULL);
}

void
pc_plan_choose_fresh_output (PcPlan *self)
{
  const char *suffix = g_str_has_suffix (self->output, ".data") ? ".data" : "";
  g_autofree char *stem = g_strndup (self->output, strlen (self->output) - strlen (suffix));

  for (guint number = 2;; number++)
    {
      g_autofree char *path = pc_plan_get_output_path (self);
      GStatBuf info;

      if (g_lstat (path, &info) != 0)
        return;
      g_free (self->output);
      self->output = g_strdup_printf ("%s-%u%s", stem, number, suffix);
    }
}

static gboolean
read_number (const char *text, guint64 min, guint64 *number)
{
  return g_ascii_string_to_unsigned (text, 10, min, G_MAXINT, number, NULL);
}

gboolean
pc_plan_check_cpus (const char *cpus, guint *highest, GError **error)
{
  g_auto (GStrv) ranges = g_strsplit (cpus, ",", -1);
  gboolean ok = ranges[0] != NULL;

  *highest = 0;
  for (char **range = ranges; ok && *range != NULL; range++)
    {
      g_auto (GStrv) ends = g_strsplit (*range, "-", 2);
      guint64 last = 0;

      ok = ends[0] != NULL && read_number (ends[0], 0, &last)
           && (ends[1] == NULL || read_number (ends[1], last, &last));
      *highest = MAX (*highest, last);
    }
  return ok
         || pc_plan_fail (error, PC_PLAN_ERROR_SYNTAX,
                          _("“%s” is no list of CPUs such as 0,2-3."), cpus);
}

gboolean
pc_plan_check_pids (const char *pids, GError **error)
{
  g_auto (GStrv) words = g_strsplit (pids, ",", -1);
  gboolean ok = words[0] != NULL;

  for (char **word = words; ok && *word != NULL; word++)
    ok = read_number (*word, 1, NULL);
  return ok
         || pc_plan_fail (error, PC_PLAN_ERROR_SYNTAX,
                          _("“%s” is no list of process ids such as 120,345."), pids);
}
