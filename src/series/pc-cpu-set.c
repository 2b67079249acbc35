#include "config.h"

#include "series/pc-cpu-set.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

struct _PcCpuSet
{
  guint8 bits[PC_CPU_SET_MAX_CPU / 8 + 1];
};

static void
add_cpu (PcCpuSet *self, guint cpu)
{
  self->bits[cpu / 8] |= 1 << (cpu % 8);
}

static gboolean
parse_cpu (char *text, guint64 *cpu)
{
  return g_ascii_string_to_unsigned (g_strstrip (text), 10, 0, PC_CPU_SET_MAX_CPU, cpu, NULL);
}

static gboolean
add_part (PcCpuSet *self, const char *part, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (part, "-", 2);
  g_autofree char *shown = g_utf8_make_valid (part, -1);
  guint64 first;
  guint64 last;

  if (ends[0] == NULL || !parse_cpu (ends[0], &first)
      || !parse_cpu (ends[1] != NULL ? ends[1] : ends[0], &last))
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _("“%s” is not a CPU number from 0 to %d, or a range such as 2-3."), shown,
                      PC_CPU_SET_MAX_CPU);
      return FALSE;
    }
  if (last < first)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   _("The CPU range “%s” ends before it starts."), shown);
      return FALSE;
    }

  for (guint cpu = first; cpu <= last; cpu++)
    add_cpu (self, cpu);
  return TRUE;
}

PcCpuSet *
pc_cpu_set_parse (const char *text, GError **error)
{
  g_autoptr (PcCpuSet) self = pc_cpu_set_new (NULL, 0);
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);

  if (parts[0] == NULL)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                           _("The list of CPUs is empty. Write it like 0,2-3."));
      return NULL;
    }
  for (guint i = 0; parts[i] != NULL; i++)
    if (!add_part (self, g_strstrip (parts[i]), error))
      return NULL;
  return g_steal_pointer (&self);
}

PcCpuSet *
pc_cpu_set_new (const gint32 *cpus, guint n_cpus)
{
  PcCpuSet *self = g_atomic_rc_box_new0 (PcCpuSet);

  for (guint i = 0; i < n_cpus; i++)
    if (cpus[i] >= 0 && cpus[i] <= PC_CPU_SET_MAX_CPU)
      add_cpu (self, cpus[i]);
  return self;
}

PcCpuSet *
pc_cpu_set_ref (PcCpuSet *self)
{
  return self != NULL ? g_atomic_rc_box_acquire (self) : NULL;
}

void
pc_cpu_set_unref (PcCpuSet *self)
{
  if (self != NULL)
    g_atomic_rc_box_release (self);
}

gboolean
pc_cpu_set_contains (const PcCpuSet *self, gint32 cpu)
{
  if (self == NULL)
    return TRUE;
  return cpu >= 0 && cpu <= PC_CPU_SET_MAX_CPU && (self->bits[cpu / 8] >> (cpu % 8)) & 1;
}

char *
pc_cpu_set_to_string (const PcCpuSet *self)
{
  GString *text = g_string_new (NULL);

  for (gint32 cpu = 0; self != NULL && cpu <= PC_CPU_SET_MAX_CPU; cpu++)
    {
      gint32 first = cpu;

      if (!pc_cpu_set_contains (self, cpu))
        continue;
      while (pc_cpu_set_contains (self, cpu + 1))
        cpu++;
      g_string_append_printf (text, "%s%d", text->len > 0 ? "," : "", first);
      if (cpu > first)
        g_string_append_printf (text, "-%d", cpu);
    }
  return g_string_free (text, FALSE);
}
