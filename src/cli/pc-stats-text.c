/* One table for each kind of track. All have the same columns, and those without content vanish. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "cli/pc-stats.h"
#include "cli/pc-table.h"
#include "export/pc-plain.h"
#include "model/pc-comparison.h"
#include "model/pc-units.h"

#define UNKNOWN "–"

/* The number that a baseline is compared with. */
static char *
format_headline (const PcTrackStats *item)
{
  const PcTrackInfo *info = item->track != NULL ? pc_track_get_info (item->track) : NULL;
  g_autofree char *count = NULL;

  if (info == NULL || !item->summary.known)
    return g_strdup (UNKNOWN);
  if (info->kind != PC_TRACK_COUNTER && info->kind != PC_TRACK_MARK)
    return pc_format_track_value (item->track,
                                  pc_summary_get_headline (&item->summary, item->track));
  if (info->scale != 1)
    return pc_format_value (item->summary.total, info->unit);

  count = pc_format_count (item->summary.sum);
  return g_strjoin (*info->unit != '\0' ? " " : "", count, info->unit, NULL);
}

static char *
format_change (double percent)
{
  /* Translators: a change in percent, with its sign. */
  return isnan (percent) ? g_strdup (UNKNOWN) : g_strdup_printf (_("%+.1f %%"), percent);
}

static char *
format_gaps (const PcSummary *summary)
{
  g_autofree char *share = NULL;
  g_autofree char *causes = NULL;

  if (summary->gap_causes == 0)
    return NULL;
  share = pc_format_value (summary->gap_share * 100, "%");
  causes = pc_gap_causes_describe (summary->gap_causes);
  return g_strdup_printf ("%s (%s)", share, causes);
}

static void
add_row (PcTable *table, const PcStats *stats, const PcStatsRow *row)
{
  PcTrack *track = row->own.track;
  const PcSummary *summary = &row->own.summary;
  PcTrackKind kind = pc_track_get_kind (track);
  gboolean has_mean = stats->has_buckets && (kind == PC_TRACK_COUNTER || kind == PC_TRACK_METRIC);
  gboolean has_extremes = has_mean || kind == PC_TRACK_LEVEL;

  pc_table_add (table, pc_track_get_id (track));
  pc_table_take (table, format_headline (&row->own));
  pc_table_take (table, stats->has_baseline ? format_headline (&row->baseline) : NULL);
  pc_table_take (table, stats->has_baseline ? format_change (row->change_percent) : NULL);
  pc_table_take (table,
                 kind == PC_TRACK_COUNTER ? pc_format_track_value (track, summary->rate) : NULL);
  pc_table_take (table, has_mean ? pc_format_track_value (track, summary->mean) : NULL);
  pc_table_take (table, has_extremes ? pc_format_track_value (track, summary->min) : NULL);
  pc_table_take (table, has_extremes ? pc_format_track_value (track, summary->max) : NULL);
  pc_table_take (table, format_gaps (summary));
}

static void
append_kind (const PcStats *self, PcTrackKind kind, const char *name, const char *headline,
             GString *text)
{
  const char *headings[] = {
    name, headline, _("Baseline"), _("Change"), _("Rate"), _("Mean"), _("Min"), _("Max"), _("Gaps"),
  };
  g_autoptr (PcTable) table = pc_table_new ("lrrrrrrrl");

  for (gsize i = 0; i < G_N_ELEMENTS (headings); i++)
    pc_table_add (table, headings[i]);
  for (guint i = 0; i < self->rows->len; i++)
    {
      const PcStatsRow *row = &g_array_index (self->rows, PcStatsRow, i);

      if (pc_track_get_kind (row->own.track) == kind)
        add_row (table, self, row);
    }
  if (pc_table_get_n_rows (table) > 1)
    pc_table_append_to (table, text);
}

static char *
format_share (const PcSummary *summary, gint64 time_ns)
{
  double whole_ns = summary->unknown_ns;

  for (guint i = 0; i < summary->n_states; i++)
    whole_ns += summary->states[i].time_ns;
  return pc_format_value (whole_ns > 0 ? 100.0 * time_ns / whole_ns : NAN, "%");
}

/* The two recordings need not have the same states. */
static char *
format_baseline_share (const PcTrackStats *baseline, const char *name)
{
  const PcSummary *summary = &baseline->summary;

  for (guint i = 0; baseline->track != NULL && summary->known && i < summary->n_states; i++)
    if (g_str_equal (
            name, g_array_index (pc_track_get_info (baseline->track)->states, PcStateInfo, i).name))
      return format_share (summary, summary->states[i].time_ns);
  return g_strdup (UNKNOWN);
}

static void
append_residency (const PcStats *self, const PcStatsRow *row, GString *text)
{
  const PcTrackInfo *info = pc_track_get_info (row->own.track);
  const PcSummary *summary = &row->own.summary;
  const char *headings[] = { info->id, _("Time"), _("Share"), _("Baseline"), _("Entries") };
  g_autoptr (PcTable) table = pc_table_new ("lrrrr");

  for (gsize i = 0; i < G_N_ELEMENTS (headings); i++)
    pc_table_add (table, headings[i]);
  for (guint i = 0; i < summary->n_states; i++)
    {
      const char *name = g_array_index (info->states, PcStateInfo, i).name;

      pc_table_take (table, g_strconcat ("  ", name, NULL));
      pc_table_take (table, pc_format_duration (summary->states[i].time_ns));
      pc_table_take (table, format_share (summary, summary->states[i].time_ns));
      pc_table_take (table,
                     self->has_baseline ? format_baseline_share (&row->baseline, name) : NULL);
      pc_table_take (table, pc_format_count (summary->states[i].entries));
    }

  pc_table_take (table, g_strconcat ("  ", _("unknown"), NULL));
  pc_table_take (table, pc_format_duration (summary->unknown_ns));
  pc_table_take (table, format_share (summary, summary->unknown_ns));
  pc_table_take (table, row->baseline.track != NULL ? format_share (
                            &row->baseline.summary, row->baseline.summary.unknown_ns)
                                                    : NULL);
  pc_table_add (table, NULL);
  pc_table_append_to (table, text);
}

void
pc_stats_append_text (const PcStats *self, GString *text)
{
  if (self->has_time)
    {
      g_autofree char *start = pc_plain_seconds (self->range.start_ns);
      g_autofree char *end = pc_plain_seconds (self->range.end_ns - 1);
      g_autofree char *length = pc_format_duration (pc_range_length (self->range) - 1);

      g_string_append_printf (text, _("%s, from %s to %s"), length, start, end);
      g_string_append_c (text, '\n');
    }

  append_kind (self, PC_TRACK_METRIC, _("Metric"), _("Value"), text);
  append_kind (self, PC_TRACK_COUNTER, _("Counter"), _("Total"), text);
  append_kind (self, PC_TRACK_LEVEL, _("Level"), _("Mean"), text);
  append_kind (self, PC_TRACK_MARK, _("Mark"), _("Count"), text);
  append_kind (self, PC_TRACK_STATE, _("State"), _("Asleep"), text);
  for (guint i = 0; i < self->rows->len; i++)
    {
      const PcStatsRow *row = &g_array_index (self->rows, PcStatsRow, i);

      if (pc_track_get_kind (row->own.track) == PC_TRACK_STATE && row->own.summary.known)
        append_residency (self, row, text);
    }
}
