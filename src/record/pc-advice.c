#include "config.h"

#include "record/pc-advice.h"

GQuark
pc_plan_error_quark (void)
{
  return g_quark_from_static_string ("pc-plan-error");
}

/* Messages quote what users typed, which on a command line can be any bytes. */
static char *G_GNUC_PRINTF (1, 0) format_message (const char *format, va_list args)
{
  g_autofree char *message = g_strdup_vprintf (format, args);

  return g_utf8_make_valid (message, -1);
}

gboolean
pc_plan_fail (GError **error, PcPlanError code, const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list args;

  va_start (args, format);
  message = format_message (format, args);
  va_end (args);
  g_set_error_literal (error, PC_PLAN_ERROR, code, message);
  return FALSE;
}

static void
advice_free (gpointer data)
{
  PcAdvice *self = data;

  g_free (self->message);
  g_free (self->remedy);
  g_free (self);
}

GPtrArray *
pc_advice_list_new (void)
{
  return g_ptr_array_new_with_free_func (advice_free);
}

PcAdvice *
pc_advice_add (GPtrArray *list, PcAdviceLevel level, const char *kind, const char *format, ...)
{
  g_autofree char *message = NULL;
  PcAdvice *self;
  guint place;
  va_list args;

  va_start (args, format);
  message = format_message (format, args);
  va_end (args);

  for (place = 0; place < list->len; place++)
    {
      PcAdvice *other = list->pdata[place];

      if (g_str_equal (other->message, message))
        return other;
      if (other->level > level)
        break;
    }
  self = g_new (PcAdvice, 1);
  *self = (PcAdvice){ .level = level, .kind = kind, .message = g_steal_pointer (&message) };
  g_ptr_array_insert (list, place, self);
  return self;
}

void
pc_advice_set_remedy (PcAdvice *self, const char *remedy, gboolean root_helps)
{
  g_free (self->remedy);
  self->remedy = g_strdup (remedy);
  self->root_helps = root_helps;
}

const PcAdvice *
pc_advice_find (GPtrArray *list, const char *kind)
{
  for (guint i = 0; i < list->len; i++)
    if (g_str_equal (((PcAdvice *) list->pdata[i])->kind, kind))
      return list->pdata[i];
  return NULL;
}

gboolean
pc_advice_has_level (GPtrArray *list, PcAdviceLevel level)
{
  for (guint i = 0; i < list->len; i++)
    if (((PcAdvice *) list->pdata[i])->level == level)
      return TRUE;
  return FALSE;
}

gboolean
pc_advice_root_helps (GPtrArray *list)
{
  for (guint i = 0; i < list->len; i++)
    if (((PcAdvice *) list->pdata[i])->root_helps)
      return TRUE;
  return FALSE;
}
