#include "config.h"

#include "app/power/pc-event-search.h"

#include "app/pc-search.h"
#include "app/power/pc-event-words.h"
#include "model/pc-units.h"

#define CACHE_BITS 12

/* Words past the 63rd are ignored. The last bit marks a result as known. */
#define MAX_WORDS 63
#define KNOWN (G_GUINT64_CONSTANT (1) << MAX_WORDS)

typedef struct
{
  guint64 found; /* a bit per word */
  guint64 numbers[PC_PT_TABLE_NUMBERS];
  guint8 kind;
} CachedEvent;

struct _PcEventSearch
{
  GStrv words;
  GArray *tasks;
  guint64 *found_in_task;
  GString *text;
  CachedEvent events[1 << CACHE_BITS];
};

PcEventSearch *
pc_event_search_new (const char *query, GArray *tasks)
{
  g_auto (GStrv) words = pc_search_split (query);
  PcEventSearch *self;

  if (words[0] == NULL)
    return NULL;

  self = g_new0 (PcEventSearch, 1);
  self->words = g_steal_pointer (&words);
  self->tasks = tasks;
  self->found_in_task = g_new0 (guint64, tasks->len);
  self->text = g_string_new (NULL);
  return self;
}

void
pc_event_search_free (PcEventSearch *self)
{
  g_strfreev (self->words);
  g_free (self->found_in_task);
  g_string_free (self->text, TRUE);
  g_free (self);
}

/* The bits of words that do not exist are set. */
static guint64
find_words (const PcEventSearch *self, const char *text)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);
  guint64 found = G_MAXUINT64;

  for (guint i = 0; i < MAX_WORDS && self->words[i] != NULL; i++)
    if (strstr (folded, self->words[i]) == NULL)
      found &= ~(G_GUINT64_CONSTANT (1) << i);
  return found;
}

static guint64
find_in_task (PcEventSearch *self, guint32 task)
{
  if (!(self->found_in_task[task] & KNOWN))
    {
      g_autofree char *name =
          pc_format_task (&g_array_index (self->tasks, PcTask, task), PC_BY_THREAD);

      self->found_in_task[task] = find_words (self, task != PC_TASK_UNKNOWN ? name : "");
    }
  return self->found_in_task[task];
}

static guint64
find_in_event (PcEventSearch *self, const PcEventRow *row)
{
  guint64 hash = (row->numbers[0] * 31 + row->numbers[1] + ((guint64) row->kind << 48))
                 * G_GUINT64_CONSTANT (0x9e3779b97f4a7c15);
  CachedEvent *cached = &self->events[hash >> (64 - CACHE_BITS)];

  if (!(cached->found & KNOWN) || cached->kind != row->kind
      || memcmp (cached->numbers, row->numbers, sizeof cached->numbers) != 0)
    {
      PcPtEvent event = pc_pt_event_from_row (row);

      g_string_assign (self->text, pc_pt_kind_get_title (event.kind));
      g_string_append_c (self->text, ' ');
      pc_pt_event_append_details (&event, self->text);
      *cached = (CachedEvent){ find_words (self, self->text->str),
                               { row->numbers[0], row->numbers[1] },
                               row->kind };
    }
  return cached->found;
}

gboolean
pc_event_search_matches (PcEventSearch *self, const PcEventRow *row)
{
  guint64 found = find_in_task (self, row->task);

  return found == G_MAXUINT64 || (found | find_in_event (self, row)) == G_MAXUINT64;
}
