/* The names of C-states, and what a point of the pt/cstate track says beyond its state. */

#pragma once

#include "series/pc-series.h"

G_BEGIN_DECLS

/* "Hints" are MWAIT's encoding of a state: state << 4 | sub-state, where state n is the
 * architectural C(n+1), and 15 is C0. */
#define PC_HINTS_C0 0xf0
#define PC_N_WAKE_REASONS 4

/* C-states that have a name are numbered by depth, from 0 for C0. */
#define PC_N_CSTATES 20

typedef enum
{
  PC_SLEEP_ASLEEP = 1 << 0, /* without it, the rest means nothing */
  PC_SLEEP_FIRST = 1 << 1,  /* the sleep's first span; one that goes deeper has several */
  PC_SLEEP_REQUESTED = 1 << 2,
  PC_SLEEP_BY_HARDWARE = 1 << 3,
  PC_SLEEP_WOKE = 1 << 4,    /* its PWRX was seen */
  PC_SLEEP_DEMOTED = 1 << 5, /* it never got as deep as was requested */
} PcSleepFlags;

typedef struct
{
  PcSleepFlags flags;
  guint8 granted;         /* hints, from PWRE */
  guint8 requested;       /* hints, from MWAIT */
  guint8 core_last_state; /* these three from PWRX */
  guint8 core_deepest_state;
  guint8 wake_reasons;
} PcSleep;

/* The bits of a state value above PC_STATE_INDEX and PC_STATE_CONTINUED. */
static inline guint64
pc_sleep_pack (PcSleep sleep)
{
  return (guint64) sleep.flags << 16 | (guint64) sleep.granted << 24
         | (guint64) sleep.requested << 32 | (guint64) sleep.core_last_state << 40
         | (guint64) sleep.core_deepest_state << 44 | (guint64) sleep.wake_reasons << 48;
}

static inline PcSleep
pc_sleep_unpack (guint64 value)
{
  return (PcSleep){ value >> 16 & 0xff, value >> 24,      value >> 32,
                    value >> 40 & 15,   value >> 44 & 15, value >> 48 & 15 };
}

/* A PcTrackInfo's `describe`. */
void pc_sleep_describe (guint64 value, GString *text);

guint pc_cstate_from_hints (guint8 hints);

/* The usual marketed name where there is one, such as "C6" for hints 0x20. Not translated. */
const char *pc_cstate_get_name (guint cstate);

/* Translated: "C6 (marketed name; architectural C3, raw 0x20)". */
void pc_cstate_describe_hints (guint8 hints, GString *text);
void pc_cstate_describe_state (guint8 state, GString *text);

/* Translated: "interrupt" for bit 0; "interrupt, timer deadline (raw 0x3)". */
const char *pc_wake_reason_get_name (guint bit);
void pc_wake_reasons_describe (guint8 reasons, GString *text);

G_END_DECLS
