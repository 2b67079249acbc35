#include "config.h"

#include "app/s390/pc-s390-report.h"

#include <math.h>

#include "app/pc-search.h"
#include "decode/s390/pc-s390-tracks.h"
#include "model/pc-query.h"
#include "model/pc-units.h"

/* Longer numbers get a prefix, and have their digits in the tooltip. */
#define MAX_SHOWN_IN_FULL G_GUINT64_CONSTANT (999999999999)

typedef struct
{
  gboolean known;
  guint64 count;
} Count;

typedef struct
{
  const PcTrackInfo *info;
  guint number;
  Count total;
  double rate;
  Count sample;
} Line;

static gboolean
matches (const Line *line, GStrv words)
{
  const PcTrackInfo *info = line->info;
  g_autofree char *text =
      g_strjoin (" ", info->title, strchr (info->id, '/') + 1, info->keywords,
                 pc_s390_counter_get_set_name (line->number), info->description, NULL);
  g_autofree char *folded = g_utf8_casefold (text, -1);

  return pc_search_matches (words, folded);
}

static void
add_line (PcS390Report *self, PcTrack *track)
{
  gboolean is_search = self->words[0] != NULL;
  Line line = { pc_track_get_info (track) };
  PcSummary summary;

  if (!pc_s390_track_get_number (line.info, &line.number)
      || (is_search && !matches (&line, self->words)))
    return;

  pc_track_summarize (track, PC_ALL_LANES, self->range, &summary);
  line.total = (Count){ summary.known, summary.sum };
  line.rate = summary.rate;
  line.sample.known =
      self->has_sample
      && pc_s390_sample_get_value (self->session, &self->sample, track, &line.sample.count);

  /* What is unknown in the range is not zero, unless it is zero in all the rest. */
  if (is_search || self->shows_zeros || line.total.count != 0
      || (line.sample.known && line.sample.count != 0)
      || (!summary.known && !pc_track_is_blank (track)))
    g_array_append_val (self->lines, line);
}

void
pc_s390_report_fill (PcS390Report *self)
{
  GListModel *tracks = pc_session_get_tracks (self->session);

  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  for (guint i = 0; i < g_list_model_get_n_items (tracks); i++)
    {
      g_autoptr (PcTrack) track = g_list_model_get_item (tracks, i);

      add_line (self, track);
    }
}

static char *
format_count (Count value, gboolean as_hex, gboolean exact)
{
  if (!value.known)
    return exact ? NULL : pc_format_value (NAN, "");
  if (as_hex)
    return g_strdup_printf ("0x%" G_GINT64_MODIFIER "x", value.count);
  if (exact)
    return g_strdup_printf ("%" G_GUINT64_FORMAT, value.count);
  return value.count > MAX_SHOWN_IN_FULL ? pc_format_value (value.count, "")
                                         : pc_format_count (value.count);
}

static char *
get_text (gconstpointer data, guint row, guint column, gboolean exact)
{
  const PcS390Report *self = data;
  const Line *line = &g_array_index (self->lines, Line, row);

  switch (column)
    {
    case PC_S390_COLUMN_NUMBER:
      return g_strdup_printf ("%u", line->number);
    case PC_S390_COLUMN_NAME:
      return g_strdup (line->info->title);
    case PC_S390_COLUMN_SET:
      return g_strdup (pc_s390_counter_get_set_name (line->number));
    case PC_S390_COLUMN_TOTAL:
      return format_count (line->total, FALSE, exact);
    case PC_S390_COLUMN_RATE:
      if (!exact)
        return pc_format_rate (line->rate, "");
      return isnan (line->rate) ? NULL : g_strdup_printf ("%.3f", line->rate);
    default:
      return format_count (line->sample, self->as_hex, exact);
    }
}

static double
get_number (gconstpointer data, guint row, guint column)
{
  const Line *line = &g_array_index (((const PcS390Report *) data)->lines, Line, row);
  Count value = column == PC_S390_COLUMN_SAMPLE ? line->sample : line->total;

  if (column == PC_S390_COLUMN_NUMBER)
    return line->number;
  return value.known ? (double) value.count : NAN;
}

static void
clear_report (gpointer data)
{
  PcS390Report *self = data;

  g_object_unref (self->session);
  g_strfreev (self->words);
  g_clear_pointer (&self->lines, g_array_unref);
}

void
pc_s390_report_unref (gpointer self)
{
  g_atomic_rc_box_release_full (self, clear_report);
}

const PcTableSource pc_s390_report_source = { get_text, get_number, pc_s390_report_unref };
