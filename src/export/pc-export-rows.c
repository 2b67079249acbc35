#include "config.h"

#include "export/pc-export-rows.h"

#include <math.h>

/* Buckets held at once, over all tracks and CPUs. */
#define BUCKET_BUDGET (1 << 16)

/* The most that a metric gets when no interval is given. */
#define METRIC_BUCKETS 1000

/* The rows of one lane, or of all lanes together. */
typedef struct _Cursor Cursor;
struct _Cursor
{
  gboolean (*advance) (Cursor *self);
  PcExportRow row;
  PcRange range;
  gsize index; /* of the next point, or of the next bucket in `buckets` */

  PcSeries *series;
  gsize length;

  PcTrack *track;
  int lane;
  gint64 width_ns;
  gint64 origin_ns; /* an edge of the buckets, at or before the range */
  guint chunk;      /* buckets per query */
  PcBuckets *buckets;
};

typedef struct
{
  gint64 time_ns;
  guint cursor;
} HeapItem;

struct _PcExportRows
{
  GArray *cursors;
  HeapItem *heap; /* a binary heap of the cursors that have a row */
  guint n_heap;
  gboolean started;
};

static PcCell
scaled_cell (guint64 value, double scale)
{
  if (scale == 1)
    return (PcCell){ PC_CELL_INTEGER, .integer = value };
  return (PcCell){ PC_CELL_REAL, .real = value * scale };
}

static PcCell
real_cell (double value)
{
  return (PcCell){ isfinite (value) ? PC_CELL_REAL : PC_CELL_UNKNOWN, .real = value };
}

static void
place_point (Cursor *self, PcPoint point, PcRange span)
{
  self->row.task = point.task;
  self->row.span = pc_range_intersect (span, self->range);
  self->row.time_ns = self->row.info->untimed
                          ? PC_TIME_NONE
                          : CLAMP (point.time_ns, self->range.start_ns, self->range.end_ns - 1);
}

/* A point after the range may be spread over a stretch that begins inside it, so this goes on to
 * the end of the series. */
static gboolean
advance_counter (Cursor *self)
{
  while (self->index < self->length)
    {
      PcPoint point = pc_series_get_point (self->series, self->index++);
      gboolean is_spread = point.start_ns < point.time_ns;

      if (point.start_ns >= self->range.end_ns
          || (is_spread && point.time_ns <= self->range.start_ns))
        continue;
      place_point (self, point, (PcRange){ point.start_ns, point.time_ns });
      self->row.value =
          scaled_cell (is_spread ? pc_point_get_amount (point, self->range) : point.value,
                       self->row.info->scale);
      return TRUE;
    }
  return FALSE;
}

static PcCell
step_cell (const PcTrackInfo *info, guint64 value)
{
  if (value == PC_VALUE_NONE)
    return (PcCell){ PC_CELL_UNKNOWN };
  if (info->kind == PC_TRACK_LEVEL)
    return scaled_cell (value, info->scale);
  if (PC_STATE_INDEX (value) >= info->states->len)
    return (PcCell){ PC_CELL_UNKNOWN };
  return (PcCell){ PC_CELL_STATE, .integer = PC_STATE_INDEX (value) };
}

/* Levels, states and marks. */
static gboolean
advance_point (Cursor *self)
{
  const PcTrackInfo *info = self->row.info;
  PcPoint point;
  PcRange span;

  if (self->index == self->length)
    return FALSE;
  point = pc_series_get_point (self->series, self->index++);
  if (point.time_ns >= self->range.end_ns)
    return FALSE;

  span = (PcRange){ point.time_ns, point.time_ns };
  if (info->kind != PC_TRACK_MARK)
    {
      if (self->index < self->length)
        span.end_ns = pc_series_get_point (self->series, self->index).time_ns;
      self->row.value = step_cell (info, point.value);
    }
  else if (info->label != NULL)
    self->row.value = (PcCell){ PC_CELL_LABEL, .integer = point.value };
  else
    self->row.value = (PcCell){ PC_CELL_INTEGER, .integer = 1 };
  place_point (self, point, span);
  return TRUE;
}

static PcCell
longest_state (const PcBuckets *buckets, guint bucket)
{
  const PcStateStats *states = buckets->states + (gsize) bucket * buckets->n_states;
  PcCell cell = { PC_CELL_UNKNOWN };
  gint64 longest_ns = 0;

  for (guint i = 0; i < buckets->n_states; i++)
    if (states[i].time_ns > longest_ns)
      {
        longest_ns = states[i].time_ns;
        cell = (PcCell){ PC_CELL_STATE, .integer = i };
      }
  return cell;
}

static PcCell
bucket_cell (const PcTrackInfo *info, const PcBuckets *buckets, guint bucket)
{
  if (info->kind == PC_TRACK_STATE)
    return longest_state (buckets, bucket);
  if (info->kind == PC_TRACK_COUNTER && !isnan (buckets->value[bucket]))
    return scaled_cell (buckets->sum[bucket], info->scale);
  return real_cell (buckets->value[bucket]);
}

/* Cuts the next buckets off the range that remains. */
static PcGrid
take_chunk (Cursor *self)
{
  gint64 missing_ns = (self->range.start_ns - self->origin_ns) % self->width_ns;
  PcGrid grid = pc_grid_new (self->range, self->width_ns - missing_ns);

  grid.n_buckets = missing_ns > 0 ? 1 : MIN (grid.n_buckets, self->chunk);
  grid.range.end_ns = pc_grid_edge (&grid, grid.n_buckets);
  self->range.start_ns = grid.range.end_ns;
  return grid;
}

static gboolean
advance_bucket (Cursor *self)
{
  if (self->buckets == NULL || self->index == self->buckets->grid.n_buckets)
    {
      PcGrid grid;

      if (pc_range_length (self->range) == 0)
        return FALSE;
      grid = take_chunk (self);
      g_clear_pointer (&self->buckets, pc_buckets_free);
      self->buckets = pc_track_query (self->track, self->lane, &grid);
      self->index = 0;
    }

  self->row.buckets = self->buckets;
  self->row.bucket = self->index++;
  self->row.span = pc_grid_bucket (&self->buckets->grid, self->row.bucket);
  self->row.time_ns = self->row.span.start_ns;
  self->row.value = bucket_cell (self->row.info, self->buckets, self->row.bucket);
  return TRUE;
}

/* An untimed track cannot be divided, so it has one row in place of buckets. */
static gboolean
advance_total (Cursor *self)
{
  const PcTrackInfo *info = self->row.info;
  PcSummary summary;

  if (self->index++ > 0)
    return FALSE;
  pc_track_summarize (self->track, self->lane, self->range, &summary);
  self->row.time_ns = PC_TIME_NONE;
  if (summary.known && (info->kind == PC_TRACK_COUNTER || info->kind == PC_TRACK_MARK))
    self->row.value = scaled_cell (summary.sum, info->scale);
  else
    self->row.value = real_cell (summary.value);
  return TRUE;
}

static void
start_at_points (Cursor *self)
{
  PcTrackKind kind = self->row.info->kind;

  self->advance = kind == PC_TRACK_COUNTER ? advance_counter : advance_point;
  self->series = pc_track_get_series (self->track, self->lane);
  self->length = pc_range_length (self->range) > 0 ? pc_series_get_length (self->series) : 0;
  self->index = MIN (pc_series_find (self->series, self->range.start_ns), self->length);

  /* The value in force when the range begins belongs to it. */
  if ((kind == PC_TRACK_LEVEL || kind == PC_TRACK_STATE) && self->index > 0
      && self->index < self->length
      && pc_series_get_point (self->series, self->index).time_ns > self->range.start_ns)
    self->index--;
}

gint64
pc_export_get_bucket_ns (const PcExport *export, PcTrack *track)
{
  PcTrackKind kind = pc_track_get_kind (track);
  gint64 width_ns = export->interval_ns;

  /* Spans are what a trace viewer is for. */
  if (kind == PC_TRACK_STATE && export->format == PC_EXPORT_TRACE)
    return 0;
  if (width_ns == 0 && kind == PC_TRACK_METRIC)
    {
      gint64 fitting_ns = pc_range_length (export->range) / METRIC_BUCKETS + 1;

      width_ns = MAX (fitting_ns, pc_track_get_spacing_ns (track));
    }
  return width_ns;
}

static void
add_cursors (PcExportRows *self, const PcExport *export, guint index)
{
  PcTrack *track = g_ptr_array_index (export->tracks, index);
  const PcTrackInfo *info = pc_track_get_info (track);
  gint64 width_ns = pc_export_get_bucket_ns (export, track);
  PcRange whole = pc_session_get_range (export->session);
  gboolean by_lane = width_ns == 0 || export->per_cpu;
  guint n_cursors = by_lane ? pc_track_get_n_lanes (track) : 1;

  for (guint i = 0; i < n_cursors; i++)
    {
      Cursor cursor = {
        .row = { index, info, .cpu = by_lane ? pc_track_get_lane_cpu (track, i) : -1 },
        .range = info->untimed ? whole : export->range,
        .track = track,
        .lane = by_lane ? (int) i : PC_ALL_LANES,
        .width_ns = width_ns,
        .origin_ns = export->as_charted ? whole.start_ns : export->range.start_ns,
      };

      if (width_ns == 0)
        start_at_points (&cursor);
      else
        cursor.advance = info->untimed ? advance_total : advance_bucket;
      g_array_append_val (self->cursors, cursor);
    }
}

static inline gboolean
comes_before (HeapItem a, HeapItem b)
{
  return a.time_ns < b.time_ns || (a.time_ns == b.time_ns && a.cursor < b.cursor);
}

static void
sift_down (PcExportRows *self, guint place)
{
  HeapItem item = self->heap[place];

  for (guint child; (child = 2 * place + 1) < self->n_heap; place = child)
    {
      if (child + 1 < self->n_heap && comes_before (self->heap[child + 1], self->heap[child]))
        child++;
      if (!comes_before (self->heap[child], item))
        break;
      self->heap[place] = self->heap[child];
    }
  self->heap[place] = item;
}

static void
clear_cursor (gpointer data)
{
  Cursor *cursor = data;

  g_clear_pointer (&cursor->buckets, pc_buckets_free);
}

PcExportRows *
pc_export_rows_new (const PcExport *export)
{
  PcExportRows *self = g_new0 (PcExportRows, 1);

  self->cursors = g_array_new (FALSE, FALSE, sizeof (Cursor));
  g_array_set_clear_func (self->cursors, clear_cursor);
  for (guint i = 0; i < export->tracks->len; i++)
    add_cursors (self, export, i);

  self->heap = g_new (HeapItem, self->cursors->len);
  for (guint i = 0; i < self->cursors->len; i++)
    {
      Cursor *cursor = &g_array_index (self->cursors, Cursor, i);

      cursor->chunk = CLAMP (BUCKET_BUDGET / self->cursors->len, 8, 1024);
      if (cursor->advance (cursor))
        self->heap[self->n_heap++] = (HeapItem){ cursor->row.time_ns, i };
    }
  for (guint i = self->n_heap / 2; i-- > 0;)
    sift_down (self, i);
  return self;
}

void
pc_export_rows_free (PcExportRows *self)
{
  g_array_unref (self->cursors);
  g_free (self->heap);
  g_free (self);
}

const PcExportRow *
pc_export_rows_next (PcExportRows *self)
{
  if (self->started && self->n_heap > 0)
    {
      Cursor *last = &g_array_index (self->cursors, Cursor, self->heap[0].cursor);

      if (last->advance (last))
        self->heap[0].time_ns = last->row.time_ns;
      else
        self->heap[0] = self->heap[--self->n_heap];
      sift_down (self, 0);
    }
  self->started = TRUE;

  if (self->n_heap == 0)
    return NULL;
  return &g_array_index (self->cursors, Cursor, self->heap[0].cursor).row;
}
