#include "config.h"

#include "record/pc-event-list.h"

static void
listed_event_free (gpointer data)
{
  PcListedEvent *event = data;

  g_free (event->text);
  g_free (event->group_modifiers);
  g_free (event);
}

GPtrArray *
pc_event_list_new (void)
{
  return g_ptr_array_new_with_free_func (listed_event_free);
}

static PcListedEvent *
get_event (GPtrArray *self, guint index)
{
  return self->pdata[index];
}

static gboolean
is_joined (GPtrArray *self, guint index)
{
  return index < self->len && get_event (self, index)->joined;
}

PcListedEvent *
pc_event_list_add (GPtrArray *self, const char *text, gboolean joined)
{
  PcListedEvent *event = g_new0 (PcListedEvent, 1);

  event->text = g_strdup (text);
  event->joined = joined;
  g_ptr_array_add (self, event);
  return event;
}

void
pc_event_list_extend (GPtrArray *self, GPtrArray *other)
{
  for (guint i = 0; i < other->len; i++)
    {
      const PcListedEvent *event = other->pdata[i];

      pc_event_list_add (self, event->text, event->joined)->group_modifiers =
          g_strdup (event->group_modifiers);
    }
}

guint
pc_event_list_get_group_end (GPtrArray *self, guint leader)
{
  guint end = leader + 1;

  while (is_joined (self, end))
    end++;
  return end;
}

gboolean
pc_event_list_is_grouped (GPtrArray *self, guint index)
{
  return is_joined (self, index) || is_joined (self, index + 1);
}

char *
pc_event_list_format (GPtrArray *self)
{
  GString *out = g_string_new (NULL);

  for (guint leader = 0, end; leader < self->len; leader = end)
    {
      const char *modifiers = get_event (self, leader)->group_modifiers;
      gboolean braces = is_joined (self, leader + 1) || modifiers != NULL;

      end = pc_event_list_get_group_end (self, leader);
      g_string_append_printf (out, "%s%s", leader > 0 ? "," : "", braces ? "{" : "");
      for (guint i = leader; i < end; i++)
        g_string_append_printf (out, "%s%s", i > leader ? "," : "", get_event (self, i)->text);
      if (braces)
        g_string_append_c (out, '}');
      if (modifiers != NULL)
        g_string_append_printf (out, ":%s", modifiers);
    }
  return g_string_free (out, FALSE);
}

static guint
get_leader (GPtrArray *self, guint index)
{
  while (is_joined (self, index))
    index--;
  return index;
}

/* Takes the event out; the next member leads what remains of its group. */
static PcListedEvent *
steal_event (GPtrArray *self, guint index)
{
  PcListedEvent *event = g_ptr_array_steal_index (self, index);

  if (!event->joined && is_joined (self, index))
    {
      get_event (self, index)->joined = FALSE;
      get_event (self, index)->group_modifiers = g_steal_pointer (&event->group_modifiers);
    }
  return event;
}

void
pc_event_list_move (GPtrArray *self, guint from, guint to)
{
  gboolean stays, leads;
  PcListedEvent *event;

  g_return_if_fail (from < self->len && to < self->len);

  if (from == to)
    return;
  stays = get_leader (self, from) == get_leader (self, to);
  leads = stays && to == get_leader (self, from);
  event = steal_event (self, from);
  g_ptr_array_insert (self, to, event);
  event->joined = !leads && (stays || is_joined (self, to + 1));
  if (event->joined)
    g_clear_pointer (&event->group_modifiers, g_free);
  if (leads)
    {
      get_event (self, to + 1)->joined = TRUE;
      event->group_modifiers = g_steal_pointer (&get_event (self, to + 1)->group_modifiers);
    }
}

void
pc_event_list_remove (GPtrArray *self, guint index)
{
  g_return_if_fail (index < self->len);

  listed_event_free (steal_event (self, index));
}

void
pc_event_list_set_joined (GPtrArray *self, guint index, gboolean joined)
{
  g_return_if_fail (index > 0 && index < self->len);

  get_event (self, index)->joined = joined;
  if (joined)
    g_clear_pointer (&get_event (self, index)->group_modifiers, g_free);
}
