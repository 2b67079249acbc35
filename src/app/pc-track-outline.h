/* The lines of the track list, as a flat GListModel of those that are not folded away or left out
 * by the search. A line keeps its identity across filters and reloads, and so keeps the focus. */

#pragma once

#include "model/pc-document.h"

G_BEGIN_DECLS

typedef enum
{
  PC_LINE_GROUP,
  PC_LINE_TRACK,
  PC_LINE_BLANKS, /* stands for a group's blank tracks */
  PC_LINE_HINT,
} PcLineKind;

/* Emits "changed" when its fields do. */
#define PC_TYPE_OUTLINE_LINE (pc_outline_line_get_type ())
G_DECLARE_FINAL_TYPE (PcOutlineLine, pc_outline_line, PC, OUTLINE_LINE, GObject)

struct _PcOutlineLine
{
  GObject parent_instance;
  PcLineKind kind;
  PcOutlineLine *parent; /* the group or blanks line that folds it */
  char *text;
  char *folded_text; /* all that the search looks at */

  PcTrackInfo *info; /* of a track */
  gboolean is_blank;
  char *formula_name; /* if the user wrote it */
  char *command;      /* of a hint; may be NULL */

  guint n_tracks; /* in a group */
  gboolean expanded;
  gboolean heads_matches; /* a group during a search, when it cannot be folded */
};

#define PC_TYPE_TRACK_OUTLINE (pc_track_outline_get_type ())
G_DECLARE_FINAL_TYPE (PcTrackOutline, pc_track_outline, PC, TRACK_OUTLINE, GObject)

PcTrackOutline *pc_track_outline_new (PcDocument *document);

/* A search looks into folded lines too. */
void pc_track_outline_search (PcTrackOutline *self, const char *query);
void pc_track_outline_toggle (PcTrackOutline *self, PcOutlineLine *line);

G_END_DECLS
