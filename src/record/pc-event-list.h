/* Ordered lists of events with their groups, as arrays of PcListedEvent, and their text. */

#pragma once

#include "record/pc-advice.h"
#include "record/pc-target.h"

G_BEGIN_DECLS

#define PC_MAX_LISTED_EVENTS 1024
#define PC_MAX_EVENT_TEXT 1024

typedef struct
{
  gsize start, end; /* in bytes */
} PcListSpan;

typedef struct
{
  char *text;            /* libpfm4's "pmu::EVENT…", or anything else for -e */
  gboolean joined;       /* in one group with the event before it */
  char *group_modifiers; /* the letters after its group's "}:", on the leader; may be NULL */
  PcListSpan span;       /* where it was read from */
} PcListedEvent;

typedef enum
{
  PC_LIST_PERF, /* for -e: what is not "pmu::EVENT" is left to perf */
  PC_LIST_PFM,  /* for --pfm-events */
  PC_LIST_ANY,  /* pasted: either kind, perhaps with its flag and quotes; every name is checked */
} PcListSyntax;

GPtrArray *pc_event_list_new (void);
PcListedEvent *pc_event_list_add (GPtrArray *self, const char *text, gboolean joined);
void pc_event_list_extend (GPtrArray *self, GPtrArray *other);

/* Reads commas and braces only, from any bytes, and does not start libpfm4. On failure `place`
 * marks the fault. */
GPtrArray *pc_event_list_split (const char *text, PcListSpan *place, GError **error);

/* Also checks the names, and gives those of libpfm4 their PMU. */
GPtrArray *pc_event_list_parse (const char *text, PcListSyntax syntax, const PcTarget *target,
                                PcListSpan *place, GError **error);

/* Two lines: the text around `place`, and carets under it. */
char *pc_event_list_mark (const char *text, PcListSpan place);

/* What pc_event_list_split() reads back. */
char *pc_event_list_format (GPtrArray *self);

/* The index after the last member of the group that starts at `leader`. */
guint pc_event_list_get_group_end (GPtrArray *self, guint leader);
gboolean pc_event_list_is_grouped (GPtrArray *self, guint index);

/* An event moved within its group, or between two members of another, is part of that group;
 * anywhere else it stands alone. */
void pc_event_list_move (GPtrArray *self, guint from, guint to);
void pc_event_list_remove (GPtrArray *self, guint index);
void pc_event_list_set_joined (GPtrArray *self, guint index, gboolean joined);

G_END_DECLS
