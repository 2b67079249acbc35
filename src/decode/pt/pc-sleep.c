#include "config.h"

#include "decode/pt/pc-sleep.h"

#include <glib/gi18n.h>

/* States from this one on, but for C0, have no marketed name. */
#define FIRST_UNMARKETED_STATE 7

/* By depth. A sub-state without a row has the name of its state's sub-state 0. The marketed names
 * are those that Linux's intel_idle driver gives to these hints on most models. */
static const struct
{
  guint8 hints;
  const char *name;
} cstates[PC_N_CSTATES] = {
  { PC_HINTS_C0, "C0" }, { 0x00, "C1" },       { 0x01, "C1E" },      { 0x10, "C3" },
  { 0x20, "C6" },        { 0x22, "C6S" },      { 0x23, "C6SP" },     { 0x30, "C7" },
  { 0x31, "C7s" },       { 0x40, "C8" },       { 0x50, "C9" },       { 0x60, "C10" },
  { 0x70, "arch-C8" },   { 0x80, "arch-C9" },  { 0x90, "arch-C10" }, { 0xa0, "arch-C11" },
  { 0xb0, "arch-C12" },  { 0xc0, "arch-C13" }, { 0xd0, "arch-C14" }, { 0xe0, "arch-C15" },
};

guint
pc_cstate_from_hints (guint8 hints)
{
  guint found = 0;

  /* C7s has two encodings. */
  if (hints == 0x33)
    hints = 0x31;
  for (guint i = 0; i < PC_N_CSTATES; i++)
    if (cstates[i].hints == hints || cstates[i].hints == (hints & 0xf0))
      found = i;
  return found;
}

static guint
get_architectural_number (guint8 state)
{
  return (state + 1) & 15;
}

const char *
pc_cstate_get_name (guint cstate)
{
  return cstates[cstate].name;
}

static void
describe (guint8 hints, const char *raw, GString *text)
{
  guint number = get_architectural_number (hints >> 4);

  if (hints >> 4 >= FIRST_UNMARKETED_STATE)
    /* Translators: a C-state, and the number in the trace that stands for it. */
    g_string_append_printf (text, _("C%u (architectural name; raw %s)"), number, raw);
  else
    /* Translators: a C-state's two names, and the number in the trace that stands for it. */
    g_string_append_printf (text, _("%s (marketed; architectural C%u, raw %s)"),
                                     pc_cstate_get_name (pc_cstate_from_hints (hints)), number,
                                     raw);
}

void
pc_cstate_describe_hints (guint8 hints, GString *text)
{
  char raw[8];

  g_snprintf (raw, sizeof raw, "0x%02x", hints);
  describe (hints, raw, text);
}

void
pc_cstate_describe_state (guint8 state, GString *text)
{
  char raw[8];

  g_snprintf (raw, sizeof raw, "%u", state);
  describe (state << 4, raw, text);
}

const char *
pc_wake_reason_get_name (guint bit)
{
  static const char *const names[PC_N_WAKE_REASONS] = {
    N_ ("interrupt"),
    N_ ("timer deadline"),
    N_ ("store to the monitored address"),
    N_ ("hardware decision"),
  };

  return _(names[bit]);
}

void
pc_wake_reasons_describe (guint8 reasons, GString *text)
{
  gsize start = text->len;

  for (guint bit = 0; bit < PC_N_WAKE_REASONS; bit++)
    if (reasons >> bit & 1)
      {
        g_string_append (text, text->len > start ? ", " : "");
        g_string_append (text, pc_wake_reason_get_name (bit));
      }
  if (reasons == 0)
    g_string_append (text, _("no reason given"));
  g_string_append_c (text, ' ');
  g_string_append_printf (text, _("(raw 0x%x)"), reasons);
}

static void
start_line (GString *text, const char *heading)
{
  if (text->len > 0 && text->str[text->len - 1] != '\n')
    g_string_append_c (text, '\n');
  g_string_append (text, heading);
}

void
pc_sleep_describe (guint64 value, GString *text)
{
  PcSleep sleep = pc_sleep_unpack (value);

  if (!(sleep.flags & PC_SLEEP_ASLEEP))
    {
      start_line (text, _("Running"));
      return;
    }

  if (sleep.flags & PC_SLEEP_REQUESTED)
    {
      start_line (text, _("Requested: "));
      pc_cstate_describe_hints (sleep.requested, text);
    }
  else if (sleep.flags & PC_SLEEP_BY_HARDWARE)
    start_line (text, _("Not requested: the hardware chose to sleep"));
  else
    start_line (text, _("No MWAIT request in the trace"));

  start_line (text, _("Granted: "));
  pc_cstate_describe_hints (sleep.granted, text);
  if (!(sleep.flags & PC_SLEEP_WOKE))
    {
      start_line (text, _("The end of this sleep is not in the trace"));
      return;
    }

  start_line (text, _("Core reached: "));
  pc_cstate_describe_state (sleep.core_deepest_state, text);
  start_line (text, _("Woken by: "));
  pc_wake_reasons_describe (sleep.wake_reasons, text);
}
