#include "config.h"

#include "record/pc-event-list.h"

#include <glib/gi18n.h>

#include "record/pc-perf-event.h"
#include "record/pc-pfm-event.h"

#define NO_GROUP G_MAXSIZE
#define MARK_CONTEXT 60 /* bytes shown on each side of a fault */

typedef struct
{
  const char *text;
  gsize at, end;
  gsize group_start; /* the open brace */
  guint leader;      /* the index that the open group's first event has */
  GPtrArray *events;
  PcListSpan *place;
  GError **error;
} Parser;

static gboolean
fail (Parser *self, gsize start, gsize end, const char *message)
{
  *self->place = (PcListSpan){ start, end };
  return pc_plan_fail (self->error, PC_PLAN_ERROR_SYNTAX, "%s", message);
}

static char
peek (const Parser *self)
{
  return self->at < self->end ? self->text[self->at] : '\0';
}

static void
skip_spaces (Parser *self)
{
  while (g_ascii_isspace (peek (self)))
    self->at++;
}

static gboolean
ends_word (char c)
{
  return c == '\0' || c == ',' || c == '{' || c == '}' || g_ascii_isspace (c);
}

/* After an event or a group. A line break separates too, for lists pasted from a column. */
static gboolean
read_separator (Parser *self)
{
  gsize start = self->at;

  skip_spaces (self);
  if (peek (self) == '\0' || peek (self) == ',' || peek (self) == '}'
      || (peek (self) == '{' && self->group_start != NO_GROUP)
      || memchr (self->text + start, '\n', self->at - start) != NULL)
    return TRUE;
  return fail (self, self->at, self->at + 1, _("A comma is missing here."));
}

static gboolean
read_event (Parser *self)
{
  gsize start = self->at, slash = 0;
  /* The slash in "mem:0x1000/8" opens no terms. */
  gboolean is_breakpoint = g_str_has_prefix (self->text + start, "mem:"), in_terms = FALSE;
  g_autofree char *text = NULL;
  gboolean joined = self->group_start != NO_GROUP && self->events->len > self->leader;

  for (; peek (self) != '\0' && (in_terms || !ends_word (peek (self))); self->at++)
    if (peek (self) == '/' && !is_breakpoint)
      {
        in_terms = !in_terms;
        slash = self->at;
      }
    else if (!g_ascii_isprint (peek (self)))
      return fail (self, self->at, self->at + 1, _("No event has this character."));

  if (in_terms)
    return fail (self, slash, slash + 1, _("The terms after this “/” lack their closing “/”."));
  if (self->at - start > PC_MAX_EVENT_TEXT || self->events->len == PC_MAX_LISTED_EVENTS)
    {
      *self->place = (PcListSpan){ start, self->at };
      return pc_plan_fail (self->error, PC_PLAN_ERROR_LIMIT,
                           _("A list can hold at most %d events of %d characters each."),
                              PC_MAX_LISTED_EVENTS, PC_MAX_EVENT_TEXT);
    }
  text = g_strndup (self->text + start, self->at - start);
  pc_event_list_add (self->events, text, joined)->span = (PcListSpan){ start, self->at };
  return read_separator (self);
}

static gboolean
close_group (Parser *self)
{
  if (self->group_start == NO_GROUP)
    return fail (self, self->at, self->at + 1, _("This “}” closes no group."));
  self->group_start = NO_GROUP;
  self->at++;

  if (peek (self) == ':')
    {
      gsize colon = self->at;
      g_autofree char *modifiers = NULL;

      while (!ends_word (peek (self)))
        self->at++;
      modifiers = g_strndup (self->text + colon + 1, self->at - colon - 1);
      if (!pc_perf_event_is_modifiers (modifiers))
        return fail (self, colon, self->at, _("A group takes only letters such as :S or :u."));
      if (self->events->len > self->leader)
        ((PcListedEvent *) self->events->pdata[self->leader])->group_modifiers =
            g_steal_pointer (&modifiers);
    }
  return read_separator (self);
}

static gboolean
open_group (Parser *self)
{
  if (self->group_start != NO_GROUP)
    return fail (self, self->at, self->at + 1, _("A group cannot hold another group."));
  self->group_start = self->at++;
  self->leader = self->events->len;
  return TRUE;
}

static GPtrArray *
split (const char *text, PcListSpan range, PcListSpan *place, GError **error)
{
  g_autoptr (GPtrArray) events = pc_event_list_new ();
  Parser self = { text, range.start, range.end, NO_GROUP, 0, events, place, error };
  gboolean ok = TRUE;

  while (ok && peek (&self) != '\0')
    if (peek (&self) == ',' || g_ascii_isspace (peek (&self)))
      self.at++;
    else if (peek (&self) == '{')
      ok = open_group (&self);
    else if (peek (&self) == '}')
      ok = close_group (&self);
    else
      ok = read_event (&self);

  if (ok && self.group_start != NO_GROUP)
    ok = fail (&self, self.group_start, self.group_start + 1, _("This group lacks its “}”."));
  return ok ? g_steal_pointer (&events) : NULL;
}

GPtrArray *
pc_event_list_split (const char *text, PcListSpan *place, GError **error)
{
  return split (text, (PcListSpan){ 0, strlen (text) }, place, error);
}

/* Finds the list in what was copied from a shell line, such as: -e "{cycles,instructions}" */
static PcListSpan
unwrap (const char *text, PcListSyntax *syntax)
{
  PcListSpan range = { strspn (text, " \t\r\n"), strlen (text) };
  const char *flag = text + range.start;

  if (g_str_has_prefix (flag, "--pfm-events") || g_str_has_prefix (flag, "--event")
      || g_str_has_prefix (flag, "-e "))
    {
      *syntax = flag[2] == 'p' ? PC_LIST_PFM : PC_LIST_PERF;
      range.start += strcspn (flag, " =");
      range.start += strspn (text + range.start, " =");
    }
  while (range.end > range.start && g_ascii_isspace (text[range.end - 1]))
    range.end--;
  if (range.end - range.start >= 2 && strchr ("'\"", text[range.start]) != NULL
      && text[range.end - 1] == text[range.start])
    return (PcListSpan){ range.start + 1, range.end - 1 };
  return range;
}

static gboolean
is_for_perf (const char *text, PcListSyntax syntax, const PcTarget *target)
{
  g_autoptr (PcPerfEvent) event = pc_perf_event_parse (text);

  if (syntax == PC_LIST_PFM || pc_pfm_event_is_named (text))
    return FALSE;
  if (syntax == PC_LIST_PERF || strchr (text, '/') != NULL || g_str_has_prefix (text, "mem:"))
    return TRUE;
  if (event->kind == PC_PERF_EVENT_TRACEPOINT)
    return pc_target_has_tracepoint (target, event->head);
  return event->kind != PC_PERF_EVENT_OTHER;
}

/* We cannot know the names in perf's own tables, nor another machine's tracepoints. */
static void
suggest_perf_syntax (GError **error)
{
  char *message;

  if (error == NULL || (*error)->code != PC_PLAN_ERROR_UNKNOWN_NAME)
    return;
  /* Translators: %s is a sentence which says that a name is unknown. */
  message = g_strdup_printf (_("%s To leave the names to perf, start the list with -e."),
                                (*error)->message);
  g_free ((*error)->message);
  (*error)->message = message;
}

GPtrArray *
pc_event_list_parse (const char *text, PcListSyntax syntax, const PcTarget *target,
                     PcListSpan *place, GError **error)
{
  PcListSpan range =
      syntax == PC_LIST_ANY ? unwrap (text, &syntax) : (PcListSpan){ 0, strlen (text) };
  g_autoptr (GPtrArray) events = split (text, range, place, error);

  for (guint i = 0; events != NULL && i < events->len; i++)
    {
      PcListedEvent *event = events->pdata[i];
      char *qualified;

      if (is_for_perf (event->text, syntax, target))
        continue;
      qualified = pc_pfm_event_qualify (event->text, target, error);
      if (qualified == NULL)
        {
          if (syntax == PC_LIST_ANY && !pc_pfm_event_is_named (event->text))
            suggest_perf_syntax (error);
          *place = event->span;
          return NULL;
        }
      g_free (event->text);
      event->text = qualified;
    }
  return g_steal_pointer (&events);
}

char *
pc_event_list_mark (const char *text, PcListSpan place)
{
  gsize start = place.start - MIN (place.start, MARK_CONTEXT);
  gsize end = MIN (strlen (text), place.start + 2 * MARK_CONTEXT);
  GString *out = g_string_new (NULL);

  /* One column for each byte keeps the carets in line. */
  for (gsize i = start; i < end; i++)
    g_string_append_c (out, g_ascii_isprint (text[i])   ? text[i]
                            : g_ascii_isspace (text[i]) ? ' '
                                                        : '?');
  g_string_append_c (out, '\n');
  for (gsize i = start; i < MIN (place.end, end); i++)
    g_string_append_c (out, i < place.start ? ' ' : '^');
  return g_string_free (out, FALSE);
}
