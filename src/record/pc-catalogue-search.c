#include "config.h"

#include "record/pc-catalogue.h"

#include <fnmatch.h>

#define MAX_WORDS 32

typedef enum
{
  MATCH_NAME,
  MATCH_DESCRIPTION,
  MATCH_NONE,
} Match;

typedef struct
{
  char *text;
  char *as_name; /* perf's "event.umask" in libpfm4's spelling; inside asterisks for a glob */
  gboolean is_glob;
} Word;

static void
word_clear (gpointer data)
{
  Word *word = data;

  g_free (word->text);
  g_free (word->as_name);
}

static GArray *
read_words (const char *query)
{
  g_auto (GStrv) parts = g_strsplit_set (query, " \t", -1);
  GArray *words = g_array_new (FALSE, FALSE, sizeof (Word));

  g_array_set_clear_func (words, word_clear);
  for (char **part = parts; *part != NULL && words->len < MAX_WORDS; part++)
    {
      Word word = { .is_glob = strpbrk (*part, "*?") != NULL };

      if (**part == '\0')
        continue;
      word.text = g_strdup (*part);
      word.as_name = word.is_glob ? g_strconcat ("*", *part, "*", NULL) : g_strdup (*part);
      g_strdelimit (word.as_name, ".", ':');
      g_array_append_val (words, word);
    }
  return words;
}

const char *
pc_event_source_find_box (const PcEventSource *source, const char *query)
{
  const PcPfmPmu *pmu = source->pfm;

  for (guint i = pmu ? pmu->boxes->len : 0; i-- > 0;)
    if (strcasestr (query, pmu->boxes->pdata[i]) != NULL)
      return pmu->boxes->pdata[i];
  return NULL;
}

static Match
match_entry (const PcCatalogueEntry *entry, const char *box, GArray *words)
{
  g_autofree char *text = pc_catalogue_entry_get_text (entry, box);
  Match match = MATCH_NAME;

  for (guint i = 0; i < words->len; i++)
    {
      const Word *word = &g_array_index (words, Word, i);

      if (word->is_glob ? fnmatch (word->as_name, text, FNM_CASEFOLD) == 0
                        : strcasestr (text, word->as_name) != NULL)
        continue;
      if (strcasestr (entry->description, word->text) == NULL
          && strcasestr (pc_catalogue_entry_get_summary (entry), word->text) == NULL
          && g_ascii_strcasecmp (entry->source->name, word->text) != 0)
        return MATCH_NONE;
      match = MATCH_DESCRIPTION;
    }
  return match;
}

GPtrArray *
pc_catalogue_search (const PcCatalogue *self, const PcEventSource *source, const char *query)
{
  g_autoptr (GArray) words = read_words (query);
  GPtrArray *found = g_ptr_array_new ();

  for (int is_on_target = TRUE; is_on_target >= FALSE; is_on_target--)
    {
      GPtrArray *by_description = g_ptr_array_new ();

      for (guint i = 0; i < self->sources->len; i++)
        {
          const PcEventSource *each = self->sources->pdata[i];
          const char *box = pc_event_source_find_box (each, query);

          if (each->is_on_target != is_on_target || (source != NULL && each != source))
            continue;
          for (guint j = each->first_entry; j < each->first_entry + each->n_entries; j++)
            {
              PcCatalogueEntry *entry = &g_array_index (self->entries, PcCatalogueEntry, j);
              Match match = match_entry (entry, box, words);

              if (match != MATCH_NONE)
                g_ptr_array_add (match == MATCH_NAME ? found : by_description, entry);
            }
        }
      g_ptr_array_extend_and_steal (found, by_description);
    }
  return found;
}
