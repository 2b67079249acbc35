#include "config.h"

#include "model/pc-counter-names.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_LISTED 6

/* The letters that perf accepts after an event's name. */
#define MODIFIERS "ukhpPGHSDIWebR"

typedef gboolean (*Matcher) (PcTrack *counter, const char *name);

const char *
pc_counter_get_name (PcTrack *counter)
{
  const char *id = pc_track_get_id (counter);
  const char *slash = strchr (id, '/');

  return slash != NULL ? slash + 1 : id;
}

static gboolean
has_id (PcTrack *counter, const char *name)
{
  return g_ascii_strcasecmp (pc_track_get_id (counter), name) == 0;
}

static gboolean
has_exact_name (PcTrack *counter, const char *name)
{
  return g_str_equal (pc_counter_get_name (counter), name);
}

static gboolean
has_exact_id (PcTrack *counter, const char *name)
{
  return g_str_equal (pc_track_get_id (counter), name);
}

static gboolean
has_name (PcTrack *counter, const char *name)
{
  return g_ascii_strcasecmp (pc_counter_get_name (counter), name) == 0;
}

/* Whether `text` is the name with nothing but modifiers after it: ":u", "/", "/u", ":u/". */
static gboolean
is_modified_name (const char *text, const char *name)
{
  gsize length = strlen (name);

  if (g_ascii_strncasecmp (text, name, length) != 0)
    return FALSE;
  text += length;
  return *text == '\0'
         || ((*text == ':' || *text == '/') && text[strspn (text, ":/" MODIFIERS)] == '\0');
}

/* Also after "cpu_core/", a tracepoint's "sched:" or libpfm4's "skl::". */
static gboolean
has_bare_name (PcTrack *counter, const char *name)
{
  const char *text = pc_counter_get_name (counter);
  const char *rest = text + strcspn (text, ":/");

  if (is_modified_name (text, name))
    return TRUE;
  rest += strspn (rest, ":/");
  return rest[strspn (rest, MODIFIERS)] != '\0' && is_modified_name (rest, name);
}

static gboolean
has_role (PcTrack *counter, const char *name)
{
  const char *role = pc_track_get_info (counter)->role;

  return role != NULL && g_ascii_strcasecmp (role, name) == 0;
}

static GPtrArray *
find_candidates (GPtrArray *counters, const char *name)
{
  static const Matcher matchers[] = { has_exact_id, has_id,        has_exact_name,
                                      has_name,     has_bare_name, has_role };
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < G_N_ELEMENTS (matchers) && found->len == 0; i++)
    for (guint j = 0; j < counters->len; j++)
      if (matchers[i](counters->pdata[j], name))
        g_ptr_array_add (found, counters->pdata[j]);
  return found;
}

char *
pc_counters_spell (GPtrArray *counters, PcTrack *counter)
{
  const char *name = pc_counter_get_name (counter);
  g_autoptr (GPtrArray) found = find_candidates (counters, name);
  gboolean is_unique = found->len == 1 && found->pdata[0] == counter;

  return pc_formula_quote_name (is_unique ? name : pc_track_get_id (counter));
}

static char *
list_counters (GPtrArray *counters, GPtrArray *listed)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (listed->len, MAX_LISTED); i++)
    {
      g_autofree char *spelling = pc_counters_spell (counters, listed->pdata[i]);

      g_string_append_printf (text, "%s%s", i > 0 ? ", " : "", spelling);
    }
  if (listed->len > MAX_LISTED)
    g_string_append (text, ", …");
  return g_string_free (text, FALSE);
}

static GError *
explain_unknown (GPtrArray *counters, const char *name)
{
  g_autoptr (GPtrArray) similar = pc_counters_complete (counters, name, MAX_LISTED + 1);
  g_autofree char *list = list_counters (counters, similar->len > 0 ? similar : counters);

  if (counters->len == 0)
    return g_error_new (PC_FORMULA_ERROR, PC_FORMULA_ERROR_NAME,
                        _("There is no counter “%s”: this recording has no counters."), name);
  return g_error_new (PC_FORMULA_ERROR, PC_FORMULA_ERROR_NAME,
                      similar->len > 0
                      ? _("There is no counter “%s”. Did you mean %s?")
                      : _("There is no counter “%s”. This recording has: %s"), name, list);
}

PcTrack *
pc_counters_find (GPtrArray *counters, const char *name, GError **error)
{
  g_autoptr (GPtrArray) found = find_candidates (counters, name);
  g_autofree char *list = NULL;

  if (found->len == 1)
    return found->pdata[0];
  if (error == NULL)
    return NULL;

  if (found->len == 0)
    {
      g_propagate_error (error, explain_unknown (counters, name));
      return NULL;
    }
  list = list_counters (counters, found);
  g_set_error (error, PC_FORMULA_ERROR, PC_FORMULA_ERROR_NAME,
               _("“%s” fits several counters. Write one of these: %s"), name, list);
  return NULL;
}

GPtrArray *
pc_counters_complete (GPtrArray *counters, const char *text, guint limit)
{
  GPtrArray *found = g_ptr_array_new ();

  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < counters->len && found->len < limit; i++)
      {
        PcTrack *counter = counters->pdata[i];
        const PcTrackInfo *info = pc_track_get_info (counter);
        const char *name = pc_counter_get_name (counter);
        gboolean starts = g_ascii_strncasecmp (name, text, strlen (text)) == 0;
        gboolean holds = strcasestr (strchr (text, '/') != NULL ? info->id : name, text) != NULL
                         || strcasestr (info->title, text) != NULL;

        if (pass == 0 ? starts : holds && !starts)
          g_ptr_array_add (found, counter);
      }
  return found;
}
