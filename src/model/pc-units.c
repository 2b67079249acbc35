#include "config.h"

#include "model/pc-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define UNKNOWN "–"

char *
pc_format_count (guint64 count)
{
  return g_strdup_printf ("%'" G_GUINT64_FORMAT, count);
}

/* Three significant digits. A whole number that `may_be_exact` gets no decimals. */
static char *
format_digits (double value, gboolean may_be_exact)
{
  double size = fabs (value);

  if (size >= 1e6 || (size > 0 && size < 1e-5))
    return g_strdup_printf ("%.2e", value);
  if (size == 0)
    return g_strdup ("0");
  if (size >= 99.95 || (may_be_exact && value == round (value)))
    return g_strdup_printf ("%'.0f", value);

  /* The factor sends 9.996 to 10.0, and not to 10.00. */
  return g_strdup_printf ("%.*f", 2 - (int) floor (log10 (size / 0.9995)), value);
}

/* Divides by 1000 until three digits are enough, and tells how often. */
static char *
format_scaled (double value, guint max_steps, guint *n_steps)
{
  for (*n_steps = 0; *n_steps < max_steps && fabs (value) >= 999.5; (*n_steps)++)
    value /= 1000;
  return format_digits (value, *n_steps == 0);
}

static char *
format_nanoseconds (double value)
{
  static const char *const units[] = { "ns", "µs", "ms", "s" };
  guint step;
  g_autofree char *digits = format_scaled (value, G_N_ELEMENTS (units) - 1, &step);

  return g_strconcat (digits, " ", units[step], NULL);
}

static char *
format_prefixed (double value, const char *unit, gboolean is_symbol)
{
  static const char *const prefixes[] = { "", "k", "M", "G", "T", "P", "E" };
  guint step;
  g_autofree char *digits = format_scaled (value, G_N_ELEMENTS (prefixes) - 1, &step);

  return g_strchomp (
      g_strconcat (digits, " ", prefixes[step], is_symbol || step == 0 ? "" : " ", unit, NULL));
}

char *
pc_format_value (double value, const char *unit)
{
  g_autofree char *digits = NULL;

  if (!isfinite (value))
    return g_strdup (UNKNOWN);
  if (g_str_equal (unit, "ns"))
    return format_nanoseconds (value);
  if (g_str_equal (unit, "MHz"))
    return format_prefixed (value * 1e6, "Hz", TRUE);
  if (g_str_equal (unit, "Joules"))
    return format_prefixed (value, "J", TRUE);
  if (!g_str_equal (unit, "%"))
    return format_prefixed (value, unit, g_str_equal (unit, "Hz") || g_str_equal (unit, "B"));

  digits = fabs (value) >= 1 && fabs (value) < 99.95 ? g_strdup_printf ("%.1f", value)
                                                     : format_digits (value, TRUE);
  return g_strconcat (digits, " %", NULL);
}

char *
pc_format_rate (double rate, const char *unit)
{
  g_autofree char *text = NULL;

  if (!isfinite (rate))
    return g_strdup (UNKNOWN);
  if (g_str_equal (unit, "Joules"))
    return format_prefixed (rate, "W", TRUE);
  if (g_str_equal (unit, "ns"))
    {
      text = format_digits (rate / PC_NS_PER_SECOND, FALSE);
      /* Translators: the number of CPUs in use, nearly always with decimals, such as 1.95. */
      return g_strdup_printf (_("%s CPUs"), text);
    }
  text = pc_format_value (rate, unit);
  return g_strconcat (text, "/s", NULL);
}

char *
pc_format_duration (gint64 duration_ns)
{
  return format_nanoseconds (duration_ns);
}

char *
pc_format_track_value (PcTrack *track, double value)
{
  const PcTrackInfo *info = pc_track_get_info (track);

  switch (info->kind)
    {
    case PC_TRACK_COUNTER:
      return pc_format_rate (value, info->unit);
    case PC_TRACK_STATE:
      return pc_format_value (100 * value, "%");
    case PC_TRACK_STACK:
      return pc_format_track_value (pc_track_get_part (track, 0), value);
    default:
      return pc_format_value (value, info->unit);
    }
}

char *
pc_format_task (const PcTask *task, PcGrouping grouping)
{
  gboolean is_process = grouping == PC_BY_PROCESS;
  gint32 id = is_process ? task->pid : task->tid;

  if (id < 0)
    return g_strdup (is_process ? _("Unknown process") : _("Unknown thread"));
  return g_strdup_printf ("%s (%d)", is_process ? task->process_name : task->name, id);
}
