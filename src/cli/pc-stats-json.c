#include "config.h"

#include <math.h>

#include "cli/pc-json.h"
#include "cli/pc-stats.h"

static void
add_states (JsonBuilder *builder, const PcTrackInfo *info, const PcSummary *summary)
{
  pc_json_begin_array (builder, "states");
  for (guint i = 0; i < summary->n_states; i++)
    {
      json_builder_begin_object (builder);
      pc_json_add_string (builder, "name", g_array_index (info->states, PcStateInfo, i).name);
      pc_json_add_count (builder, "time_ns", summary->known, summary->states[i].time_ns);
      pc_json_add_count (builder, "entries", summary->known, summary->states[i].entries);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  pc_json_add_count (builder, "unknown_ns", TRUE, summary->unknown_ns);
}

static void
add_values (JsonBuilder *builder, const PcStats *stats, const PcTrackStats *item)
{
  const PcTrackInfo *info = pc_track_get_info (item->track);
  const PcSummary *summary = &item->summary;
  gboolean has_mean = info->kind == PC_TRACK_LEVEL;

  if (info->kind == PC_TRACK_COUNTER)
    {
      if (info->scale == 1)
        pc_json_add_count (builder, "total", summary->known, summary->sum);
      else
        pc_json_add_real (builder, "total", summary->total);
      pc_json_add_real (builder, "rate", summary->rate);
      has_mean = stats->has_buckets;
    }
  else if (info->kind == PC_TRACK_METRIC)
    {
      pc_json_add_real (builder, "value", summary->value);
      has_mean = stats->has_buckets;
    }
  else if (info->kind == PC_TRACK_MARK)
    pc_json_add_count (builder, "count", summary->known, summary->sum);
  else if (info->kind == PC_TRACK_STATE)
    add_states (builder, info, summary);

  if (has_mean)
    {
      pc_json_add_real (builder, "mean", summary->mean);
      pc_json_add_real (builder, "min", summary->min);
      pc_json_add_real (builder, "max", summary->max);
    }
  pc_json_add_real (builder, "gap_share", round (summary->gap_share * 1e6) / 1e6);
}

static void
add_baseline (JsonBuilder *builder, const PcStats *stats, const PcStatsRow *row)
{
  json_builder_set_member_name (builder, "baseline");
  if (row->baseline.track == NULL)
    json_builder_add_null_value (builder);
  else
    {
      json_builder_begin_object (builder);
      add_values (builder, stats, &row->baseline);
      json_builder_end_object (builder);
    }
  pc_json_add_real (builder, "change_percent", row->change_percent);
}

void
pc_stats_append_json (const PcStats *self, GString *text)
{
  g_autoptr (JsonBuilder) builder = json_builder_new ();

  json_builder_begin_object (builder);
  pc_json_add_count (builder, "start_ns", self->has_time, self->range.start_ns);
  pc_json_add_count (builder, "end_ns", self->has_time, self->range.end_ns - 1);
  pc_json_begin_array (builder, "tracks");
  for (guint i = 0; i < self->rows->len; i++)
    {
      const PcStatsRow *row = &g_array_index (self->rows, PcStatsRow, i);
      const PcTrackInfo *info = pc_track_get_info (row->own.track);

      json_builder_begin_object (builder);
      pc_json_add_string (builder, "id", info->id);
      pc_json_add_string (builder, "kind", pc_track_kind_to_string (info->kind));
      pc_json_add_string (builder, "unit", info->unit);
      add_values (builder, self, &row->own);
      if (self->has_baseline)
        add_baseline (builder, self, row);
      json_builder_end_object (builder);
    }
  json_builder_end_array (builder);
  json_builder_end_object (builder);
  pc_json_append_to (builder, text);
}
