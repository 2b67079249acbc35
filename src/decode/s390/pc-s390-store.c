#include "config.h"

#include "decode/s390/pc-s390-store.h"

#include "decode/s390/pc-s390-tracks.h"

#define FIRST_CAPACITY 4

/* Writing one value to each of hundreds of columns misses the cache every time, so a long sheet
 * gathers some rows first. */
#define BATCH_ROWS 16
#define LONG_SHEET_ROWS 512

#define FAR_NS (2 * PC_NS_PER_SECOND)

typedef struct
{
  const char *family;
  guint sizes[PC_S390_N_SETS];
  guint n_columns;
  GPtrArray *sheets; /* Sheet, by CPU + 1; may hold NULL */
} Layout;

/* One CPU's samples of one layout. Their times are in the lane's builder of the layout's index. */
typedef struct
{
  gsize length; /* of the columns */
  gsize capacity;
  guint64 *batch; /* rows that follow them; NULL while the sheet is short */
  guint n_batched;
  guint n_columns;
  guint64 *columns[]; /* NULL while all zero */
} Sheet;

struct _PcS390Store
{
  GPtrArray *lanes;
  Layout layouts[PC_S390_MAX_LAYOUTS];
  guint n_layouts;
};

/* One future track. Layouts may have it in different columns, or not at all. */
typedef struct
{
  PcTrackInfo *info;
  guint layouts; /* a bit for each that has it */
  guint16 columns[PC_S390_MAX_LAYOUTS];
  GPtrArray *series;
} Counter;

/* One CPU's samples of some layouts, in time order. */
typedef struct
{
  PcSeries *model; /* its amounts say where each point is stored: layout << 32 | row */
  PcSeries *zeros;
  int whole_layout; /* the layout whose rows are exactly its points, or -1 */
} Timeline;

static void
free_sheet (gpointer data)
{
  Sheet *sheet = data;

  if (sheet == NULL)
    return;
  for (guint i = 0; i < sheet->n_columns; i++)
    g_free (sheet->columns[i]);
  g_free (sheet->batch);
  g_free (sheet);
}

PcS390Store *
pc_s390_store_new (GPtrArray *lanes)
{
  PcS390Store *self = g_new0 (PcS390Store, 1);

  self->lanes = lanes;
  return self;
}

void
pc_s390_store_free (PcS390Store *self)
{
  for (guint i = 0; i < self->n_layouts; i++)
    g_ptr_array_unref (self->layouts[i].sheets);
  g_free (self);
}

static Layout *
find_layout (PcS390Store *self, const PcS390StoreSample *sample)
{
  Layout wanted = { .family = sample->family };

  for (guint id = 0; id < PC_S390_N_SETS; id++)
    {
      wanted.sizes[id] = sample->sets->sets[id].n_counters;
      wanted.n_columns += wanted.sizes[id];
    }
  for (guint i = 0; i < self->n_layouts; i++)
    if (self->layouts[i].family == wanted.family
        && memcmp (self->layouts[i].sizes, wanted.sizes, sizeof wanted.sizes) == 0)
      return &self->layouts[i];

  if (self->n_layouts == PC_S390_MAX_LAYOUTS)
    return NULL;
  wanted.sheets = g_ptr_array_new_with_free_func (free_sheet);
  self->layouts[self->n_layouts] = wanted;
  return &self->layouts[self->n_layouts++];
}

static Sheet *
get_sheet (Layout *layout, gint32 cpu)
{
  guint slot = cpu + 1;

  if (slot >= layout->sheets->len)
    g_ptr_array_set_size (layout->sheets, slot + 1);
  if (layout->sheets->pdata[slot] == NULL)
    {
      Sheet *sheet = g_malloc0 (sizeof (Sheet) + layout->n_columns * sizeof (guint64 *));

      sheet->n_columns = layout->n_columns;
      layout->sheets->pdata[slot] = sheet;
    }
  return layout->sheets->pdata[slot];
}

/* Columns are too small to have pages of their own, so their unused ends would take real memory.
 * Aiming at the likely final length keeps those ends short. */
static void
grow_sheet (Sheet *sheet, double share_read)
{
  double factor = CLAMP (1.02 / MAX (share_read, 0.01), 1.125, 4);

  sheet->capacity = sheet->capacity * factor + FIRST_CAPACITY;
  for (guint i = 0; i < sheet->n_columns; i++)
    if (sheet->columns[i] != NULL)
      sheet->columns[i] = g_renew (guint64, sheet->columns[i], sheet->capacity);
}

static void
append_rows (Sheet *sheet, const guint64 *rows, guint n_rows)
{
  guint n_columns = sheet->n_columns;

  for (guint i = 0; i < n_columns; i++)
    {
      guint64 any = 0;
      guint64 *end;

      for (guint row = 0; row < n_rows && sheet->columns[i] == NULL; row++)
        any |= rows[row * n_columns + i];
      if (any != 0)
        sheet->columns[i] = g_new0 (guint64, sheet->capacity);
      if (sheet->columns[i] == NULL)
        continue;

      end = sheet->columns[i] + sheet->length;
      for (guint row = 0; row < n_rows; row++)
        end[row] = rows[row * n_columns + i];
    }
  sheet->length += n_rows;
}

static void
flush_batch (Sheet *sheet)
{
  append_rows (sheet, sheet->batch, sheet->n_batched);
  sheet->n_batched = 0;
}

static void
store_row (Sheet *sheet, const PcS390CounterSets *sets)
{
  guint64 row[PC_S390_N_NUMBERS];
  guint64 *value;

  if (sheet->batch == NULL && sheet->length >= LONG_SHEET_ROWS)
    sheet->batch = g_new (guint64, BATCH_ROWS * sheet->n_columns);
  value = sheet->batch != NULL ? sheet->batch + sheet->n_batched * sheet->n_columns : row;
  for (guint id = 0; id < PC_S390_N_SETS; id++)
    {
      PcS390Set set = sets->sets[id];

      for (guint i = 0; i < set.n_counters; i++)
        *value++ = pc_s390_set_get_value (&set, i);
    }

  if (sheet->batch == NULL)
    append_rows (sheet, row, 1);
  else if (++sheet->n_batched == BATCH_ROWS)
    flush_batch (sheet);
}

gboolean
pc_s390_store_add (PcS390Store *self, const PcS390StoreSample *sample)
{
  Layout *layout = find_layout (self, sample);
  PcSeriesBuilder *rows;
  guint64 layout_index;
  Sheet *sheet;

  if (layout == NULL)
    return FALSE;

  layout_index = layout - self->layouts;
  rows = pc_s390_lane_get_builder (pc_s390_lanes_get (self->lanes, sample->cpu), layout_index);
  sheet = get_sheet (layout, sample->cpu);
  if (rows->length == sheet->capacity)
    grow_sheet (sheet, sample->share_read);
  store_row (sheet, sample->sets);
  pc_series_builder_add_spread (rows, sample->interval, layout_index << 32 | rows->length,
                                sample->thread);
  return TRUE;
}

const char *
pc_s390_store_get_family (const PcS390Store *self)
{
  const char *family = NULL;

  for (guint i = 0; i < self->n_layouts; i++)
    {
      const char *other = self->layouts[i].family;

      if (other != NULL && family != NULL && other != family)
        return NULL;
      if (other != NULL)
        family = other;
    }
  return family;
}

static void
free_counter (gpointer data)
{
  Counter *counter = data;

  pc_track_info_unref (counter->info);
  g_ptr_array_unref (counter->series);
  g_free (counter);
}

static void
list_set (const PcS390Store *self, guint layout_index, PcS390SetId id, GPtrArray *counters,
          GHashTable *by_id)
{
  const Layout *layout = &self->layouts[layout_index];
  guint first_column = 0;

  for (guint earlier = 0; earlier < id; earlier++)
    first_column += layout->sizes[earlier];

  for (guint i = 0; i < layout->sizes[id]; i++)
    {
      g_autoptr (PcTrackInfo) info =
          pc_s390_counter_new_info (layout->family, pc_s390_set_get_first_number (id) + i);
      Counter *counter = g_hash_table_lookup (by_id, info->id);

      if (counter == NULL)
        {
          counter = g_new0 (Counter, 1);
          counter->info = pc_track_info_ref (info);
          counter->series = g_ptr_array_new_with_free_func ((GDestroyNotify) pc_series_unref);
          g_hash_table_insert (by_id, info->id, counter);
          g_ptr_array_add (counters, counter);
        }
      counter->layouts |= 1 << layout_index;
      counter->columns[layout_index] = first_column + i;
    }
}

/* Counters are matched by id, because machines use one number for different things. */
static GPtrArray *
list_counters (const PcS390Store *self)
{
  GPtrArray *counters = g_ptr_array_new_with_free_func (free_counter);
  g_autoptr (GHashTable) by_id = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint id = 0; id < PC_S390_N_SETS; id++)
    for (guint i = 0; i < self->n_layouts; i++)
      list_set (self, i, id, counters, by_id);
  return counters;
}

/* A damaged clock must not stretch the chart, so an amount that seems to start long before the
 * records is a point. A CPU's only sample, though, may be all that there is of a long recording. */
static PcRange
get_interval (const PcSeriesBuilder *rows, gsize row, PcDecoding *decoding)
{
  PcRange records = pc_decoding_get_record_range (decoding);
  gint64 end_ns = rows->time_ns[row];
  gint64 start_ns = rows->start_ns != NULL ? rows->start_ns[row] : end_ns;
  gboolean is_far = records.start_ns - start_ns > MAX (2 * pc_range_length (records), FAR_NS);

  if ((is_far && rows->length > 1) || !pc_decoding_is_time_plausible (decoding, start_ns))
    start_ns = end_ns;
  return (PcRange){ start_ns, end_ns };
}

static int
find_whole_layout (const PcSeries *model, PcS390Lane *lane)
{
  gsize length = pc_series_get_length (model);
  guint64 first = length > 0 ? pc_series_get_point (model, 0).value : 0;
  guint layout = first >> 32;

  if (length == 0 || (guint32) first != 0
      || length != pc_s390_lane_get_builder (lane, layout)->length)
    return -1;
  for (gsize i = 1; i < length; i++)
    if (pc_series_get_point (model, i).value != first + i)
      return -1;
  return layout;
}

/* Samples of the other layouts lack the counters, and become gaps. */
static Timeline *
timeline_new (PcS390Lane *lane, guint layouts, PcDecoding *decoding)
{
  Timeline *self = g_new0 (Timeline, 1);
  g_autoptr (PcGaps) gaps = pc_gaps_new ();
  g_auto (PcSeriesBuilder) merged = { 0 };

  pc_gaps_add_all (gaps, pc_s390_lane_get_gaps (lane, decoding));
  for (guint layout = 0; layout < lane->builders->len; layout++)
    {
      const PcSeriesBuilder *rows = pc_s390_lane_get_builder (lane, layout);

      for (gsize i = 0; i < rows->length; i++)
        {
          PcRange interval = get_interval (rows, i, decoding);

          if ((layouts >> layout & 1) != 0)
            pc_series_builder_add_spread (&merged, interval, rows->value[i], rows->task[i]);
          else if (pc_decoding_is_time_plausible (decoding, interval.end_ns))
            pc_gaps_add (gaps, interval, PC_GAP_NOT_COUNTED);
        }
    }
  self->model = pc_decoding_finish_series (decoding, &merged, PC_SERIES_COUNTER, lane->cpu, gaps);
  self->zeros = pc_series_new_sibling (self->model, NULL);
  self->whole_layout = find_whole_layout (self->model, lane);
  return self;
}

static void
timeline_free (gpointer data)
{
  Timeline *self = data;

  pc_series_unref (self->model);
  pc_series_unref (self->zeros);
  g_free (self);
}

/* Moves a counter's columns of that CPU out of the store, into the timeline's order. NULL if it
 * stayed zero. */
static guint64 *
take_amounts (PcS390Store *self, const Counter *counter, const Timeline *timeline, gint32 cpu)
{
  guint64 *columns[PC_S390_MAX_LAYOUTS] = { NULL };
  gsize length = pc_series_get_length (timeline->model);
  gboolean has_values = FALSE;
  guint64 *amounts;

  for (guint i = 0; i < self->n_layouts; i++)
    if ((counter->layouts >> i & 1) != 0)
      {
        Sheet *sheet = get_sheet (&self->layouts[i], cpu);

        columns[i] = g_steal_pointer (&sheet->columns[counter->columns[i]]);
        has_values |= columns[i] != NULL;
      }
  if (!has_values)
    return NULL;

  if (timeline->whole_layout >= 0)
    amounts = g_steal_pointer (&columns[timeline->whole_layout]);
  else
    {
      amounts = g_new (guint64, length);
      for (gsize i = 0; i < length; i++)
        {
          guint64 place = pc_series_get_point (timeline->model, i).value;
          const guint64 *column = columns[place >> 32];

          amounts[i] = column != NULL ? column[(guint32) place] : 0;
        }
    }
  for (guint i = 0; i < self->n_layouts; i++)
    g_free (columns[i]);
  return amounts;
}

static void
finish_lane (PcS390Store *self, PcS390Lane *lane, GPtrArray *counters, PcDecoding *decoding)
{
  g_autoptr (GHashTable) timelines = g_hash_table_new_full (NULL, NULL, NULL, timeline_free);

  for (guint i = 0; i < lane->builders->len; i++)
    {
      pc_s390_place_untimed (pc_s390_lane_get_builder (lane, i), decoding);
      flush_batch (get_sheet (&self->layouts[i], lane->cpu));
    }
  for (guint i = 0; i < counters->len; i++)
    {
      Counter *counter = counters->pdata[i];
      gpointer key = GUINT_TO_POINTER (counter->layouts);
      Timeline *timeline = g_hash_table_lookup (timelines, key);
      guint64 *amounts;

      if (timeline == NULL)
        {
          timeline = timeline_new (lane, counter->layouts, decoding);
          g_hash_table_insert (timelines, key, timeline);
        }
      amounts = take_amounts (self, counter, timeline, lane->cpu);
      g_ptr_array_add (counter->series, amounts != NULL
                                            ? pc_series_new_sibling (timeline->model, amounts)
                                            : pc_series_ref (timeline->zeros));
    }
  g_array_set_size (lane->builders, 0);
}

gboolean
pc_s390_store_finish (PcS390Store *self, PcDecoding *decoding, GError **error)
{
  g_autoptr (GPtrArray) counters = list_counters (self);
  gboolean untimed = pc_s390_lanes_lack_time (self->lanes);

  for (guint i = 0; i < self->lanes->len; i++)
    {
      if (g_cancellable_set_error_if_cancelled (pc_decoding_get_cancellable (decoding), error))
        return FALSE;
      if (self->lanes->pdata[i] != NULL)
        finish_lane (self, self->lanes->pdata[i], counters, decoding);
    }
  for (guint i = 0; i < counters->len; i++)
    {
      Counter *counter = counters->pdata[i];

      counter->info->untimed = untimed;
      pc_decoding_add_track (decoding, pc_track_info_ref (counter->info),
                             g_ptr_array_ref (counter->series));
    }
  return TRUE;
}
