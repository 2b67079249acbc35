#include "config.h"

#include "export/dump/pc-pt-dump.h"

#include <glib/gi18n.h>

#include "decode/pt/pc-pt-event.h"

#define WRITE_SIZE (64 * 1024)

/* The letters */

static guint32
get_kinds_of_letter (char letter)
{
  switch (letter)
    {
    case 'p':
      return PC_PT_KIND_BIT (PSB) | PC_PT_KIND_BIT (CBR) | PC_PT_SLEEP_KINDS;
    case 'w':
      return PC_PT_KIND_BIT (PTWRITE);
    case 'x':
      return PC_PT_KIND_BIT (TRANSACTION);
    case 'e':
      return PC_PT_KIND_BIT (ERROR);
    default:
      return 0;
    }
}

static void
refuse_letter (const char *rest, GError **error)
{
  static const struct
  {
    char letter;
    const char *meaning;
  } need_binaries[] = {
    { 'i', N_ ("instructions") }, { 'y', N_ ("cycles") },        { 'b', N_ ("branches") },
    { 'c', N_ ("calls") },        { 'r', N_ ("returns") },       { 'g', N_ ("call chains") },
    { 'G', N_ ("call chains") },  { 'l', N_ ("last branches") }, { 'L', N_ ("last branches") },
  };
  g_autofree char *valid = g_utf8_make_valid (rest, -1);
  g_autofree char *letter = g_utf8_substring (valid, 0, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (need_binaries); i++)
    if (need_binaries[i].letter == *rest)
      {
        g_set_error (
            error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
            _("The --itrace letter “%s” (%s) needs the traced binaries, which Perfchart does not read. Use perf script for it."),
               letter, _(need_binaries[i].meaning));
        return;
      }
  g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
               _("The --itrace letter “%s” is not supported. The letters are p, w, x, e and sN."),
                  letter);
}

/* Moves `*rest` from the “s” to its last digit. */
static gboolean
parse_skip (const char **rest, guint64 *skip, GError **error)
{
  g_autofree char *digits = g_strndup (*rest + 1, strspn (*rest + 1, "0123456789"));

  if (!g_ascii_string_to_unsigned (digits, 10, 0, G_MAXUINT64, skip, NULL))
    {
      g_set_error_literal (
          error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
          _("The --itrace letter “s” needs the number of events to skip, as in s100."));
      return FALSE;
    }
  *rest += strlen (digits);
  return TRUE;
}

gboolean
pc_itrace_parse (const char *letters, PcItrace *itrace, GError **error)
{
  *itrace = (PcItrace){ 0 };
  for (const char *rest = letters != NULL ? letters : ""; *rest != '\0'; rest++)
    {
      if (*rest == 's')
        {
          if (!parse_skip (&rest, &itrace->skip, error))
            return FALSE;
        }
      else if (get_kinds_of_letter (*rest) != 0)
        itrace->kinds |= get_kinds_of_letter (*rest);
      /* “q” tells perf not to walk the code, which never happens here. */
      else if (*rest != 'q')
        {
          refuse_letter (rest, error);
          return FALSE;
        }
    }
  if (itrace->kinds == 0)
    itrace->kinds = PC_PT_ALL_KINDS;
  return TRUE;
}

/* The text */

static void
append_fields (GString *text, const PcPtEvent *event)
{
  gboolean ip_flag = (event->flags & PC_PT_IP_FLAG) != 0;
  char letters[9];

  switch (event->kind)
    {
    case PC_PT_PSB:
      g_string_append_printf (text, "psb offs: %#" G_GINT64_MODIFIER "x", event->number);
      break;
    case PC_PT_CBR:
      g_string_append_printf (text, "cbr: %u freq: %u MHz", event->cbr.ratio, event->cbr.mhz);
      /* perf pads to three digits, so a space follows the bracket below 100 %. */
      if (event->cbr.has_percent)
        g_string_append_printf (text, " (%s%u%%)", event->cbr.percent < 100 ? " " : "",
                                event->cbr.percent);
      break;
    case PC_PT_MWAIT:
      g_string_append_printf (text, "hints: %#x extensions: %#x", event->mwait.hints,
                              event->mwait.extensions);
      break;
    case PC_PT_PWRE:
      g_string_append_printf (text, "hw: %u cstate: %u sub-cstate: %u", event->pwre.by_hardware,
                              event->pwre.hints >> 4, event->pwre.hints & 15);
      break;
    case PC_PT_EXSTOP:
      g_string_append_printf (text, "IP: %d", ip_flag);
      break;
    case PC_PT_PWRX:
      g_string_append_printf (text, "deepest cstate: %u last cstate: %u wake reason: %#x",
                              event->pwrx.deepest_state, event->pwrx.last_state,
                              event->pwrx.wake_reasons);
      break;
    case PC_PT_PTWRITE:
      pc_pt_payload_to_text (event->number, letters);
      g_string_append_printf (text, "IP: %d payload: %#" G_GINT64_MODIFIER "x%s%s", ip_flag,
                              event->number, *letters != '\0' ? " " : "", letters);
      break;
    case PC_PT_TRANSACTION:
      g_string_append (text, pc_pt_transaction_to_string (event->number));
      break;
    default:
      g_string_append (text, pc_pt_error_to_string (event->number));
    }
}

static void
append_line (GString *text, const PcPtEvent *event, gint32 cpu)
{
  const char *name = pc_pt_kind_to_string (event->kind);

  if (event->time_ns == PC_TIME_NONE)
    g_string_append_printf (text, "[%03d] -: %s: ", cpu, name);
  else
    g_string_append_printf (text, "[%03d] %" G_GINT64_FORMAT ".%09" G_GINT64_FORMAT ": %s: ", cpu,
                            event->time_ns / PC_NS_PER_SECOND, event->time_ns % PC_NS_PER_SECOND,
                            name);
  append_fields (text, event);
  g_string_append_c (text, '\n');
}

/* Skipping, as in perf: errors and CBRs are not counted, and each CPU's last skipped CBR is
 * restated with its next event, so that the frequency is known. */

/* CBRs this close to the end of the skipped events are kept where they are. */
#define CBR_LEAD 4

typedef struct
{
  GString *text;
  guint32 kinds;
  guint64 n_to_skip;
  GHashTable *skipped_cbrs; /* PcPtEvent by CPU */
} Dump;

static void
restate_cbr (Dump *self, const PcEventRow *row)
{
  PcPtEvent *cbr = g_hash_table_lookup (self->skipped_cbrs, GINT_TO_POINTER (row->cpu));

  if (cbr == NULL || self->n_to_skip > CBR_LEAD)
    return;
  cbr->time_ns = row->time_ns;
  append_line (self->text, cbr, row->cpu);
  g_hash_table_remove (self->skipped_cbrs, GINT_TO_POINTER (row->cpu));
}

static void
add_row (Dump *self, const PcEventRow *row)
{
  PcPtEvent event = pc_pt_event_from_row (row);
  gboolean wanted = (self->kinds >> event.kind & 1) != 0;

  if (event.kind == PC_PT_CBR && wanted && self->n_to_skip > CBR_LEAD)
    {
      g_hash_table_insert (self->skipped_cbrs, GINT_TO_POINTER (row->cpu),
                           g_memdup2 (&event, sizeof event));
      return;
    }

  if (event.kind == PC_PT_CBR)
    g_hash_table_remove (self->skipped_cbrs, GINT_TO_POINTER (row->cpu));
  else if (event.kind == PC_PT_MWAIT || event.kind == PC_PT_PWRX || event.kind == PC_PT_PTWRITE)
    restate_cbr (self, row);

  if (wanted && self->n_to_skip > 0 && event.kind != PC_PT_CBR && event.kind != PC_PT_ERROR)
    self->n_to_skip--;
  else if (wanted)
    append_line (self->text, &event, row->cpu);

  if (event.kind == PC_PT_PSB)
    restate_cbr (self, row);
}

static guint32
get_kinds_of_tracks (GPtrArray *tracks)
{
  static const struct
  {
    const char *id;
    guint32 kinds;
  } sources[] = {
    { PC_PT_FREQUENCY_TRACK, PC_PT_KIND_BIT (CBR) },
    { PC_PT_CSTATE_TRACK, PC_PT_SLEEP_KINDS },
    { PC_PT_PTWRITE_TRACK, PC_PT_KIND_BIT (PTWRITE) },
    { PC_PT_TRANSACTIONS_TRACK, PC_PT_KIND_BIT (TRANSACTION) },
    { PC_PT_ERRORS_TRACK, PC_PT_KIND_BIT (ERROR) },
  };
  guint32 kinds = 0;

  if (tracks == NULL)
    return PC_PT_ALL_KINDS;
  for (guint i = 0; i < tracks->len; i++)
    for (gsize j = 0; j < G_N_ELEMENTS (sources); j++)
      if (strcmp (pc_track_get_id (tracks->pdata[i]), sources[j].id) == 0)
        kinds |= sources[j].kinds;
  return kinds;
}

static gboolean
write_text (GString *text, GOutputStream *stream, GError **error)
{
  gboolean written = g_output_stream_write_all (stream, text->str, text->len, NULL, NULL, error);

  g_string_truncate (text, 0);
  return written;
}

gboolean
pc_pt_dump_is_available (PcSession *session)
{
  return pc_session_find_table (session, PC_PT_TABLE_ID) != NULL;
}

gboolean
pc_pt_dump_write (PcSession *session, PcRange range, GPtrArray *tracks, const PcItrace *itrace,
                  GOutputStream *stream, GError **error)
{
  PcEventTable *table = pc_session_find_table (session, PC_PT_TABLE_ID);
  PcRange whole = pc_session_get_range (session);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GHashTable) skipped_cbrs = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Dump dump = { text, itrace->kinds & get_kinds_of_tracks (tracks), itrace->skip, skipped_cbrs };
  gsize start, end;

  if (table == NULL)
    return TRUE;

  /* Events without a time come first, and belong to no part of the recording but to the whole. */
  if (range.start_ns <= whole.start_ns && range.end_ns >= whole.end_ns)
    range = (PcRange){ PC_TIME_NONE, G_MAXINT64 };
  start = pc_event_table_find (table, range.start_ns);
  end = pc_event_table_find (table, range.end_ns);

  for (gsize i = start; i < end; i++)
    {
      PcEventRow row;

      pc_event_table_get_row (table, i, &row);
      add_row (&dump, &row);
      if (text->len >= WRITE_SIZE && !write_text (text, stream, error))
        return FALSE;
    }
  return write_text (text, stream, error);
}
