#include "config.h"

#include "decode/pt/pc-pt-event.h"

#include <glib/gi18n.h>

typedef struct
{
  const char *name;
  const char *description;
} Words;

static const Words transactions[] = {
  [PC_PT_BEGIN] = { "begin", N_ ("A transaction began") },
  [PC_PT_COMMIT] = { "commit", N_ ("A transaction was committed") },
  [PC_PT_ABORT] = { "abort", N_ ("A transaction was aborted") },
};

static const Words errors[PC_PT_N_ERRORS] = {
  [PC_PT_OVERFLOW] = { "overflow", N_ ("Overflow: the processor dropped packets") },
  [PC_PT_LOST] = { "lost trace data", N_ ("Lost data: perf did not save this part of the trace") },
  [PC_PT_PARTIAL] = { "partly lost trace data", N_ ("Lost data: the trace up to here has holes") },
  [PC_PT_BAD_PACKET] = { "bad packet",
                         N_ ("Bad packet: skipped to the next synchronization point") },
  [PC_PT_BAD_TIME] = { "bad timestamp", N_ ("Bad timestamp: it does not fit those around it") },
};

const char *
pc_pt_kind_to_string (PcPtKind kind)
{
  static const char *const names[PC_PT_N_KINDS] = {
    "psb", "cbr", "mwait", "pwre", "exstop", "pwrx", "ptwrite", "transactions", "error",
  };

  return names[kind];
}

const char *
pc_pt_transaction_to_string (PcPtTransaction transaction)
{
  return transactions[transaction].name;
}

const char *
pc_pt_error_to_string (PcPtError error)
{
  return errors[error].name;
}

const char *
pc_pt_transaction_describe (PcPtTransaction transaction)
{
  return _(transactions[transaction].description);
}

const char *
pc_pt_error_describe (PcPtError error)
{
  return _(errors[error].description);
}

void
pc_pt_payload_to_text (guint64 payload, char text[9])
{
  guint length = 0;

  for (; g_ascii_isprint (payload & 0xff); payload >>= 8)
    text[length++] = (char) payload;
  text[payload == 0 ? length : 0] = '\0';
}

void
pc_pt_payload_describe (guint64 payload, GString *text)
{
  char letters[9];

  g_string_append_printf (text, _("Payload 0x%llx = %llu"), (unsigned long long) payload,
                                   (unsigned long long) payload);
  pc_pt_payload_to_text (payload, letters);
  /* Any small number would read as a letter. */
  if (strlen (letters) > 1)
    g_string_append_printf (text, " = “%s”", letters);
}
