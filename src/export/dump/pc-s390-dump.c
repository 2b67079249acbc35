#include "config.h"

#include "export/dump/pc-s390-dump.h"

#include <inttypes.h>

#include "decode/s390/pc-s390-events.h"
#include "decode/s390/pc-s390-rows.h"
#include "decode/s390/pc-s390-tracks.h"
#include "format/pc-reader.h"

#define N_NUMBERS (PC_S390_PAI_NNPA + PC_S390_PAI_N_INDICES)

/* A sample that passes the filter. */
typedef struct
{
  gint64 time_ns;
  gint32 cpu;
  gint32 tid;
  const char *name;
} Chosen;

typedef struct
{
  const PcHeader *header;
  GArray *chosen;     /* sorted */
  GHashTable *ids;    /* of the counters to print; NULL for all */
  const char *family; /* that `labels` are for */
  GPtrArray *labels;  /* by number: a line up to its value, "" to leave it out, NULL until needed */
  GString *text;
  guint n_counters; /* in `text` */
} Dump;

static const char *const table_ids[] = { PC_S390_COUNTER_SET_TABLE, PC_S390_PAI_TABLE };

gboolean
pc_s390_dump_is_available (PcSession *session)
{
  for (guint i = 0; i < G_N_ELEMENTS (table_ids); i++)
    if (pc_session_find_table (session, table_ids[i]) != NULL)
      return TRUE;
  return FALSE;
}

static int
compare_chosen (gconstpointer a, gconstpointer b)
{
  const Chosen *left = a;
  const Chosen *right = b;

  if (left->time_ns != right->time_ns)
    return left->time_ns < right->time_ns ? -1 : 1;
  if (left->cpu != right->cpu)
    return left->cpu < right->cpu ? -1 : 1;
  return (left->tid > right->tid) - (left->tid < right->tid);
}

static void
choose_rows (const PcEventTable *table, PcRange range, GArray *tasks, GArray *chosen)
{
  gsize end = pc_event_table_find (table, range.end_ns);

  for (gsize at = pc_event_table_find (table, range.start_ns); at < end; at++)
    {
      const PcTask *task;
      PcEventRow row;

      pc_event_table_get_row (table, at, &row);
      task = &g_array_index (tasks, PcTask, row.task);
      g_array_append_vals (chosen,
                           &(Chosen){ MAX (row.time_ns, 0), row.cpu, task->tid, task->name }, 1);
    }
}

/* The session's tables know which samples pass; the file has their bytes. */
static GArray *
choose_samples (PcSession *session, PcRange range)
{
  GArray *tasks = pc_session_get_dataset (session)->tasks;
  GArray *chosen = g_array_new (FALSE, FALSE, sizeof (Chosen));

  for (guint i = 0; i < G_N_ELEMENTS (table_ids); i++)
    {
      PcEventTable *table = pc_session_find_table (session, table_ids[i]);

      if (table == NULL)
        continue;
      /* Samples without a time belong to every range. */
      choose_rows (table, (PcRange){ PC_TIME_NONE, 0 }, tasks, chosen);
      choose_rows (table, range, tasks, chosen);
    }
  g_array_sort (chosen, compare_chosen);
  return chosen;
}

/* A metric or a stack stands for its counters. */
static void
collect_ids (PcTrack *track, GHashTable *ids)
{
  g_hash_table_add (ids, (gpointer) pc_track_get_id (track));
  for (guint i = 0; i < pc_track_get_n_parts (track); i++)
    collect_ids (pc_track_get_part (track, i), ids);
}

static void
set_family (Dump *self, const char *family)
{
  if (family == self->family)
    return;
  self->family = family;
  g_ptr_array_set_size (self->labels, 0);
  g_ptr_array_set_size (self->labels, N_NUMBERS);
}

/* perf prints a counter's index in its set, not its number. */
static void
append_counter (Dump *self, guint first_number, guint index, guint64 value)
{
  char **label = (char **) &self->labels->pdata[first_number + index];
  char digits[] = "000000000000000000\n";

  if (*label == NULL)
    {
      g_autofree char *id = pc_s390_counter_get_id (self->family, first_number + index);

      *label = self->ids == NULL || g_hash_table_contains (self->ids, id)
                   ? g_strdup_printf ("\tCounter:%03u %s Value:", index, strchr (id, '/') + 1)
                   : g_strdup ("");
    }
  if (**label == '\0')
    return;

  /* As %#018x, which has no 0x before a zero, but fast enough for millions of lines. */
  if (value != 0)
    digits[1] = 'x';
  for (char *digit = digits + sizeof digits - 3; value != 0; digit--, value >>= 4)
    *digit = "0123456789abcdef"[value & 0xf];
  g_string_append (self->text, *label);
  g_string_append_len (self->text, digits, sizeof digits - 1);
  self->n_counters++;
}

static void
append_set (Dump *self, const PcS390Set *set, gsize offset)
{
  gsize length_before = self->text->len;
  guint n_before = self->n_counters;

  g_string_append_printf (self->text, "    [%#08zx] Counterset:%u Counters:%u\n", offset, set->id,
                          set->n_counters);
  for (guint i = 0; i < set->n_counters; i++)
    if (set->id < PC_S390_N_SETS)
      append_counter (self, pc_s390_set_get_first_number (set->id), i,
                      pc_s390_set_get_value (set, i));
    else if (self->ids == NULL)
      g_string_append_printf (self->text, "\tCounter:%03u <unknown> Value:%#018" PRIx64 "\n", i,
                              pc_s390_set_get_value (set, i));
  if (self->ids != NULL && self->n_counters == n_before)
    g_string_truncate (self->text, length_before);
}

static void
append_trailer (GString *text, const PcS390Trailer *trailer, gsize offset)
{
  char flags[] = "TSMCL"; /* from the highest bit down */

  for (guint i = 0; flags[i] != '\0'; i++)
    if ((trailer->flags & 0x80 >> i) == 0)
      flags[i] = ' ';
  g_string_append_printf (
      text, "    [%#08zx] Trailer:%s Cfvn:%u Csvn:%u Speed:%u TOD:%#" PRIx64 "\n", offset, flags,
      trailer->first_version, trailer->second_version, trailer->speed_mhz, trailer->end_tod);
  g_string_append_printf (
      text, "\t\t1:%" PRIx64 " 2:%" PRIx64 " 3:%" PRIx64 " TOD-Base:%#" PRIx64 " Type:%x\n",
      trailer->start_tod, trailer->unused[0], trailer->unused[1], trailer->base_tod,
      trailer->machine_type);
}

/* FALSE if the sample is not to be printed. */
static gboolean
begin_sample (Dump *self, const PcRecord *record, gint64 time_ns)
{
  Chosen wanted = { time_ns, record->cpu, record->tid };
  const Chosen *found =
      bsearch (&wanted, self->chosen->data, self->chosen->len, sizeof wanted, compare_chosen);

  if (found != NULL)
    g_string_printf (self->text, "[%03d] %" PRId64 ".%09" PRId64 ": %s: %s %d/%d\n", record->cpu,
                     time_ns / PC_NS_PER_SECOND, time_ns % PC_NS_PER_SECOND, record->event->name,
                     found->name, record->pid, record->tid);
  return found != NULL;
}

static void
format_counter_sets (Dump *self, const PcRecord *record, const guint8 *payload, gsize size)
{
  PcS390CounterSets sets;
  PcS390Flaw flaw;
  PcS390Set set;

  if (!pc_s390_parse_counter_sets (payload, size, &sets, &flaw)
      || !begin_sample (self, record, pc_s390_get_sample_time (record, &sets.trailer)))
    return;

  set_family (self, pc_s390_get_trailer_family (self->header, &sets.trailer));
  for (gsize start = 0, end = 0; pc_s390_next_set (payload, size, &end, &set); start = end)
    append_set (self, &set, start);
  append_trailer (self->text, &sets.trailer, sets.trailer_offset);
}

static void
format_pai_list (Dump *self, const PcRecord *record, const guint8 *payload, gsize size)
{
  PcS390PaiList list;
  PcS390Flaw flaw;

  if (!pc_s390_parse_pai_list (payload, size, &list, &flaw)
      || !begin_sample (self, record, record->time_ns))
    return;

  for (guint i = 0; i < list.n_entries; i++)
    {
      PcS390PaiEntry entry = pc_s390_pai_list_get (&list, i);

      append_counter (self, record->event->attr.config, entry.index, entry.value);
    }
}

static gboolean
write_sample (Dump *self, const PcRecord *record, GOutputStream *stream, GError **error)
{
  PcS390EventKind kind = pc_s390_classify_event (self->header, record->event, NULL);
  gsize size = 0;
  const guint8 *payload = pc_s390_get_payload (self->header, &record->sample, &size);

  g_string_truncate (self->text, 0);
  self->n_counters = 0;
  if (payload != NULL && kind == PC_S390_EVENT_COUNTER_SETS)
    format_counter_sets (self, record, payload, size);
  else if (payload != NULL && kind == PC_S390_EVENT_PAI_LIST)
    format_pai_list (self, record, payload, size);

  if (self->text->len == 0 || (self->ids != NULL && self->n_counters == 0))
    return TRUE;
  g_string_append_c (self->text, '\n');
  return g_output_stream_write_all (stream, self->text->str, self->text->len, NULL, NULL, error);
}

static gboolean
write_samples (Dump *self, PcSource *source, GOutputStream *stream, GError **error)
{
  g_autoptr (GPtrArray) known_problems = pc_problems_new ();
  g_autoptr (PcReader) reader = pc_reader_new (source, known_problems, NULL, error);
  GError *read_error = NULL;
  const PcRecord *record;

  if (reader == NULL)
    return FALSE;
  while ((record = pc_reader_next (reader, &read_error)) != NULL)
    if (record->type == PC_RECORD_SAMPLE && !write_sample (self, record, stream, error))
      return FALSE;
  if (read_error != NULL)
    g_propagate_error (error, read_error);
  return read_error == NULL;
}

gboolean
pc_s390_dump_write (PcSession *session, PcRange range, GPtrArray *tracks, GOutputStream *stream,
                    GError **error)
{
  const PcDataset *dataset = pc_session_get_dataset (session);
  g_autoptr (GArray) chosen = choose_samples (session, range);
  g_autoptr (GHashTable) ids = tracks != NULL ? g_hash_table_new (g_str_hash, g_str_equal) : NULL;
  g_autoptr (GPtrArray) labels = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) text = g_string_new (NULL);
  Dump dump = { dataset->header, chosen, ids, .labels = labels, .text = text };

  g_ptr_array_set_size (labels, N_NUMBERS);
  for (guint i = 0; tracks != NULL && i < tracks->len; i++)
    collect_ids (tracks->pdata[i], ids);
  return chosen->len == 0 || write_samples (&dump, dataset->source, stream, error);
}
