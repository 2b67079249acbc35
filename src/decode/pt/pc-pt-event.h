/* What an Intel PT trace tells without the traced binaries, and its form in the event table. */

#pragma once

#include "series/pc-event-table.h"
#include "series/pc-gaps.h"

G_BEGIN_DECLS

#define PC_PT_TABLE_ID "pt"
#define PC_PT_TABLE_NUMBERS 2

#define PC_PT_FREQUENCY_TRACK "pt/frequency"
#define PC_PT_CSTATE_TRACK "pt/cstate"
#define PC_PT_PTWRITE_TRACK "pt/ptwrite"
#define PC_PT_TRANSACTIONS_TRACK "pt/transactions"
#define PC_PT_ERRORS_TRACK "pt/errors"

typedef enum
{
  PC_PT_PSB,
  PC_PT_CBR,
  PC_PT_MWAIT,
  PC_PT_PWRE,
  PC_PT_EXSTOP,
  PC_PT_PWRX,
  PC_PT_PTWRITE,
  PC_PT_TRANSACTION,
  PC_PT_ERROR,
  PC_PT_N_KINDS,

  /* Never listed. The trace says nothing about the time from a BREAK to the next RESUME. */
  PC_PT_BREAK = PC_PT_N_KINDS,
  PC_PT_RESUME,
} PcPtKind;

/* Sets of kinds. */
#define PC_PT_KIND_BIT(name) (1u << PC_PT_##name)
#define PC_PT_ALL_KINDS ((1u << PC_PT_N_KINDS) - 1)
#define PC_PT_SLEEP_KINDS                                                                          \
  (PC_PT_KIND_BIT (MWAIT) | PC_PT_KIND_BIT (PWRE) | PC_PT_KIND_BIT (EXSTOP) | PC_PT_KIND_BIT (PWRX))

typedef enum
{
  PC_PT_IP_FLAG = 1 << 0,     /* the packet announced an address */
  PC_PT_HAS_ADDRESS = 1 << 1, /* and it came */
  PC_PT_WIDE = 1 << 2,        /* a PTWRITE of 8 bytes */
  PC_PT_REPEATED = 1 << 3,    /* a CBR with the same ratio as the one before; never listed */
} PcPtFlags;

typedef enum
{
  PC_PT_BEGIN,
  PC_PT_COMMIT,
  PC_PT_ABORT,
} PcPtTransaction;

typedef enum
{
  PC_PT_OVERFLOW,
  PC_PT_LOST,
  PC_PT_PARTIAL,
  PC_PT_BAD_PACKET,
  PC_PT_BAD_TIME,
  PC_PT_N_ERRORS,
} PcPtError;

/* States are in MWAIT's encoding: n means the architectural C(n+1), and 15 means C0. */
typedef struct
{
  gint64 time_ns; /* PC_TIME_NONE: unknown */
  PcPtKind kind;
  PcPtFlags flags;
  guint64 address;
  union
  {
    guint64 number; /* PSB: offset in the stream; PTWRITE: payload; PcPtTransaction; PcPtError */
    struct
    {
      guint32 mhz;     /* 0: unknown */
      guint16 percent; /* of the maximum non-turbo ratio */
      guint8 ratio;
      guint8 has_percent;
    } cbr;
    struct
    {
      guint8 hints; /* state << 4 | sub-state */
      guint8 extensions;
    } mwait;
    struct
    {
      guint8 hints; /* the same */
      guint8 by_hardware;
    } pwre;
    struct
    {
      guint8 last_state;
      guint8 deepest_state;
      guint8 wake_reasons;
    } pwrx;
    PcGapCauses causes; /* BREAK; 0 if nothing is missing */
  };
} PcPtEvent;

static inline PcEventRow
pc_pt_event_to_row (const PcPtEvent *self, gint32 cpu, guint32 task)
{
  return (PcEventRow){
    self->time_ns, cpu, task, self->kind | self->flags << 4, { self->number, self->address }
  };
}

static inline PcPtEvent
pc_pt_event_from_row (const PcEventRow *row)
{
  return (PcPtEvent){
    row->time_ns, row->kind & 15, row->kind >> 4, row->numbers[1], { row->numbers[0] }
  };
}

/* These are exported, and so not translated: "cbr", "abort", "overflow". */
const char *pc_pt_kind_to_string (PcPtKind kind);
const char *pc_pt_transaction_to_string (PcPtTransaction transaction);
const char *pc_pt_error_to_string (PcPtError error);

/* Translated. */
const char *pc_pt_transaction_describe (PcPtTransaction transaction);
const char *pc_pt_error_describe (PcPtError error);
void pc_pt_payload_describe (guint64 payload, GString *text);

/* The payload's bytes, lowest first, if they are printable ASCII followed only by NULs; otherwise
 * the empty string. */
void pc_pt_payload_to_text (guint64 payload, char text[9]);

G_END_DECLS
