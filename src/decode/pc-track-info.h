/* What a track is called and how its values read. Views know this, and not where it came from. */

#pragma once

#include "series/pc-series.h"

G_BEGIN_DECLS

typedef enum
{
  PC_TRACK_COUNTER = PC_SERIES_COUNTER,
  PC_TRACK_LEVEL = PC_SERIES_LEVEL,
  PC_TRACK_STATE = PC_SERIES_STATE,
  PC_TRACK_MARK = PC_SERIES_MARK,
  PC_TRACK_METRIC, /* a formula over counters */
  PC_TRACK_STACK,  /* counters or metrics of one unit that are parts of a whole */
} PcTrackKind;

typedef struct
{
  char *name;  /* not translated: it is exported */
  guint depth; /* 0 is running, and a deeper sleep has a higher number; picks the colour */
} PcStateInfo;

/* Reference-counted, and not changed once its track exists. Strings are owned, printable UTF-8 and
 * NULL where they do not apply. Those meant for reading are translated. */
typedef struct
{
  PcTrackKind kind;
  char *id;          /* "event/cycles:u" */
  char *title;       /* never NULL */
  char *group;       /* heading in the track list; never NULL */
  char *description; /* a sentence or two; searched, and shown as a tooltip */
  char *keywords;    /* more to search, such as a counter's number */
  char *unit;        /* of value × scale, not translated: "", "ns", "MHz", "%"; never NULL */
  double scale;
  guint rank; /* place on the first screen, lowest first; 0: off at first */

  /* The file has no times for it. Its points lie at the session's start, and only totals count. */
  gboolean untimed;
  /* A counter that is the number of samples, because the file does not say what each stands for. */
  gboolean counts_samples;
  /* Marks of something that went wrong, which should catch the eye. */
  gboolean is_trouble;

  /* How built-in metrics recognise a counter. They pair only those with equal `levels` and
   * `core_type`. `role` is cycles, instructions, cache_references, cache_misses, branches,
   * branch_misses or cpu_time (in ns). */
  char *role;
  char *levels;    /* "u", "k", …; NULL if it counts everywhere */
  char *core_type; /* "cpu_core", "cpu_atom"; NULL unless the CPU is hybrid */

  /* A line across a level's chart, in its unit. */
  double reference;
  char *reference_label;

  GArray *states;    /* PcStateInfo, by PC_STATE_INDEX; never NULL */
  char *legend_note; /* how the states are named */

  /* For states and marks; either may be NULL. `describe` appends translated lines for a tooltip.
   * `label` appends a mark's exported value, such as "0x2a" or "abort". */
  void (*describe) (guint64 value, GString *text);
  void (*label) (guint64 value, GString *text);

  GStrv part_ids; /* of a stack, bottom first */
} PcTrackInfo;

/* Copies the strings. The unit starts as "" and the scale as 1. */
PcTrackInfo *pc_track_info_new (PcTrackKind kind, const char *id, const char *title,
                                const char *group);
PcTrackInfo *pc_track_info_copy (const PcTrackInfo *self);
PcTrackInfo *pc_track_info_ref (PcTrackInfo *self);
void pc_track_info_unref (PcTrackInfo *self);

void pc_track_info_set_unit (PcTrackInfo *self, const char *unit, double scale);
void pc_track_info_add_state (PcTrackInfo *self, const char *name, guint depth);

/* "counter", "level", "state", "mark", "metric" or "stack". */
const char *pc_track_kind_to_string (PcTrackKind kind);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PcTrackInfo, pc_track_info_unref)

G_END_DECLS
