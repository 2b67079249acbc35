#include "config.h"

#include "app/power/pc-event-words.h"

#include <glib/gi18n.h>

#include "decode/pt/pc-sleep.h"

#define SEPARATOR " · "

const char *
pc_pt_kind_get_title (PcPtKind kind)
{
  static const char *const titles[PC_PT_N_KINDS] = {
    [PC_PT_PSB] = N_ ("Sync (psb)"),        [PC_PT_CBR] = N_ ("Frequency (cbr)"),
    [PC_PT_MWAIT] = N_ ("Request (mwait)"), [PC_PT_PWRE] = N_ ("Sleep (pwre)"),
    [PC_PT_EXSTOP] = N_ ("Stop (exstop)"),  [PC_PT_PWRX] = N_ ("Wake (pwrx)"),
    [PC_PT_PTWRITE] = N_ ("PTWRITE"),       [PC_PT_TRANSACTION] = N_ ("Transaction"),
    [PC_PT_ERROR] = N_ ("Error"),
  };

  return _(titles[kind]);
}

static void
append_frequency (const PcPtEvent *event, GString *text)
{
  if (event->cbr.mhz != 0)
    g_string_append_printf (text, _("%u MHz · ratio %u · %u %% of maximum non-turbo"),
                                     event->cbr.mhz, event->cbr.ratio, event->cbr.percent);
  else
    g_string_append_printf (text, _("Ratio %u"), event->cbr.ratio);
}

static void
append_wake (const PcPtEvent *event, GString *text)
{
  g_string_append (text, _("Woken by: "));
  pc_wake_reasons_describe (event->pwrx.wake_reasons, text);
  g_string_append (text, SEPARATOR);
  g_string_append (text, _("Core reached: "));
  pc_cstate_describe_state (event->pwrx.deepest_state, text);
  if (event->pwrx.last_state != event->pwrx.deepest_state)
    {
      g_string_append (text, SEPARATOR);
      g_string_append (text, _("At the end: "));
      pc_cstate_describe_state (event->pwrx.last_state, text);
    }
}

static void
append_note (GString *text, gboolean applies, const char *note)
{
  if (!applies)
    return;
  g_string_append (text, SEPARATOR);
  g_string_append (text, note);
}

void
pc_pt_event_append_details (const PcPtEvent *event, GString *text)
{
  switch (event->kind)
    {
    case PC_PT_PSB:
      g_string_append_printf (text, _("At byte 0x%llx of the trace"),
                                       (unsigned long long) event->number);
      break;
    case PC_PT_CBR:
      append_frequency (event, text);
      break;
    case PC_PT_MWAIT:
      pc_cstate_describe_hints (event->mwait.hints, text);
      append_note (text, event->mwait.extensions & 1, _("masked interrupts also wake"));
      break;
    case PC_PT_PWRE:
      pc_cstate_describe_hints (event->pwre.hints, text);
      append_note (text, event->pwre.by_hardware, _("chosen by the hardware"));
      break;
    case PC_PT_EXSTOP:
      g_string_append (text, _("Execution stopped"));
      break;
    case PC_PT_PWRX:
      append_wake (event, text);
      break;
    case PC_PT_PTWRITE:
      pc_pt_payload_describe (event->number, text);
      append_note (text, TRUE, event->flags & PC_PT_WIDE ? _("8 bytes") : _("4 bytes"));
      break;
    case PC_PT_TRANSACTION:
      g_string_append (text, pc_pt_transaction_describe (event->number));
      break;
    default:
      g_string_append (text, pc_pt_error_describe (event->number));
    }

  if (event->flags & PC_PT_HAS_ADDRESS)
    {
      g_string_append (text, SEPARATOR);
      g_string_append_printf (text, _("at address 0x%llx"), (unsigned long long) event->address);
    }
}
