#include "config.h"

#include "record/pc-plan.h"

#include <glib/gi18n.h>
#include <math.h>

#include "record/pc-perf-event.h"

static const char *const call_graphs[] = { "none", "fp", "dwarf", "lbr" };

static gboolean
read_switch (const char *value, gboolean *out, GError **error)
{
  *out = g_ascii_strcasecmp (value, "true") == 0 || g_str_equal (value, "1");
  return *out || g_ascii_strcasecmp (value, "false") == 0 || g_str_equal (value, "0")
         || pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                          _("“%s” is neither true nor false."), value);
}

static gboolean
read_count (const char *value, guint64 max, guint64 *out, GError **error)
{
  return g_ascii_string_to_unsigned (value, 10, 1, max, out, NULL)
         || pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                          _("“%s” is no whole number from 1 to %llu, in plain digits."), value,
                             (unsigned long long) max);
}

/* A bare number is in units of `bare_ms`. */
static gboolean
read_time (const char *value, double bare_ms, guint64 *out_ms, GError **error)
{
  char *unit;
  double ms = g_ascii_strtod (value, &unit);

  unit += strspn (unit, " ");
  ms *= *unit == '\0'               ? bare_ms
        : g_str_equal (unit, "ms")  ? 1
        : g_str_equal (unit, "s")   ? 1000
        : g_str_equal (unit, "min") ? 60000
                                    : 0;
  if (!(ms >= 1 && ms <= G_MAXINT))
    return pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                         _("“%s” is no time from 1 ms to 24 days, such as 100ms, 2.5s or 10min."),
                            value);
  *out_ms = llround (ms);
  return TRUE;
}

static gboolean
add_events (PcPlan *self, const char *value, GError **error)
{
  PcListSpan place;
  g_autoptr (GPtrArray) events = pc_event_list_split (value, &place, error);

  if (events != NULL)
    pc_event_list_extend (self->events, events);
  return events != NULL;
}

static gboolean
set_call_graph (PcPlan *self, const char *value, GError **error)
{
  for (guint i = 0; i < G_N_ELEMENTS (call_graphs); i++)
    if (g_ascii_strcasecmp (value, call_graphs[i]) == 0)
      {
        self->call_graph = i;
        return TRUE;
      }
  return pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                       _("“%s” is not fp, dwarf, lbr or none."), value);
}

/* "branch=0,ptw" changes the plan's intel_pt event, or adds one. */
static gboolean
set_pt_terms (PcPlan *self, const char *value, GError **error)
{
  g_auto (GStrv) terms = g_strsplit (value, ",", -1);
  PcListedEvent *event = pc_plan_find_pt (self);

  if (event == NULL)
    event = pc_event_list_add (self->events, "intel_pt//", FALSE);
  for (char **term = terms; *term != NULL; term++)
    {
      g_auto (GStrv) parts = g_strsplit (g_strstrip (*term), "=", 2);
      g_autofree char *before = g_strdup (event->text);

      if (!g_regex_match_simple ("^[a-z_]+(=(0x[0-9a-f]+|[0-9]+))?$", *term, G_REGEX_RAW, 0))
        return pc_plan_fail (error, PC_PLAN_ERROR_INVALID,
                             _("“%s” is no Intel PT option such as ptw or branch=0."), *term);
      g_free (event->text);
      event->text = pc_perf_event_with_term (before, parts[0], parts[1] ? parts[1] : "1");
    }
  return TRUE;
}

static gboolean
set_watch (PcPlan *self, const char *key, const char *value, GError **error)
{
  gboolean is_system;
  guint highest;

  if (g_str_equal (key, "cpu"))
    {
      self->watch = PC_WATCH_CPUS;
      pc_plan_set_text (&self->cpus, value);
      return pc_plan_check_cpus (value, &highest, error);
    }
  if (g_str_equal (key, "pid"))
    {
      self->watch = PC_WATCH_PROCESSES;
      pc_plan_set_text (&self->pids, value);
      return pc_plan_check_pids (value, error);
    }
  if (!g_str_equal (key, "all-cpus"))
    return pc_plan_fail (error, PC_PLAN_ERROR_UNKNOWN_NAME, _("There is no such setting."));
  if (!read_switch (value, &is_system, error))
    return FALSE;
  self->watch = is_system ? PC_WATCH_SYSTEM : PC_WATCH_COMMAND;
  return TRUE;
}

gboolean
pc_plan_set_option (PcPlan *self, const char *key, const char *value, GError **error)
{
  if (g_str_equal (key, "events"))
    return add_events (self, value, error);
  if (g_str_equal (key, "intel-pt"))
    return set_pt_terms (self, value, error);
  if (g_str_equal (key, "leader-sampling"))
    return read_switch (value, &self->leader_sampling, error);
  if (g_str_equal (key, "compress"))
    return read_switch (value, &self->compress, error);
  if (g_str_equal (key, "snapshot"))
    return read_switch (value, &self->snapshot, error);
  if (g_str_equal (key, "call-graph"))
    return set_call_graph (self, value, error);
  if (g_str_equal (key, "duration"))
    return read_time (value, 1000, &self->duration_ms, error);
  if (g_str_equal (key, "frequency"))
    {
      self->mode = PC_MODE_FREQUENCY;
      return read_count (value, G_MAXINT, &self->frequency_hz, error);
    }
  if (g_str_equal (key, "period"))
    {
      self->mode = PC_MODE_PERIOD;
      return read_count (value, G_MAXINT64, &self->period, error);
    }
  if (g_str_equal (key, "interval"))
    {
      self->mode = PC_MODE_COUNT;
      return read_time (value, 1, &self->interval_ms, error);
    }
  if (g_str_equal (key, "output"))
    {
      pc_plan_set_text (&self->output, value);
      return TRUE;
    }
  return set_watch (self, key, value, error);
}

static void
add_number (GStrvBuilder *builder, const char *key, guint64 number, const char *unit)
{
  g_autofree char *value = g_strdup_printf ("%" G_GUINT64_FORMAT "%s", number, unit);

  g_strv_builder_add_many (builder, key, value, NULL);
}

GStrv
pc_plan_list_options (const PcPlan *self)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *events = pc_event_list_format (self->events);
  guint highest;

  g_strv_builder_add_many (builder, "events", events, NULL);
  if (self->mode == PC_MODE_COUNT)
    add_number (builder, "interval", self->interval_ms, "ms");
  else if (self->mode == PC_MODE_PERIOD)
    add_number (builder, "period", self->period, "");
  else
    add_number (builder, "frequency", self->frequency_hz, "");
  if (self->leader_sampling)
    g_strv_builder_add_many (builder, "leader-sampling", "true", NULL);
  if (self->call_graph != PC_CALL_GRAPH_NONE)
    g_strv_builder_add_many (builder, "call-graph", call_graphs[self->call_graph], NULL);
  if (self->compress)
    g_strv_builder_add_many (builder, "compress", "true", NULL);
  if (self->snapshot)
    g_strv_builder_add_many (builder, "snapshot", "true", NULL);
  if (self->watch == PC_WATCH_SYSTEM)
    g_strv_builder_add_many (builder, "all-cpus", "true", NULL);
  if (self->watch == PC_WATCH_CPUS && pc_plan_check_cpus (self->cpus, &highest, NULL))
    g_strv_builder_add_many (builder, "cpu", self->cpus, NULL);
  if (self->duration_ms > 0)
    add_number (builder, "duration", self->duration_ms, "ms");
  return g_strv_builder_end (builder);
}
