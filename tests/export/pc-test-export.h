/* Recordings with known contents, and readers for what is exported from them. */

#pragma once

#include <json-glib/json-glib.h>

#include "support/pc-test.h"

G_BEGIN_DECLS

/* 2^53 + 1: a double cannot tell it from its neighbours. */
#define PC_USUAL_START_NS G_GINT64_CONSTANT (9007199254740993)
#define PC_USUAL_STEP_NS 1000000

/* Sample i lies i steps after the start, on CPU i % 2, in the thread that i % 3 picks: "make"
 * (100/100), "worker" (100/101) or "cc1" (200/200). It has 1000 + i cycles, and a sample of twice
 * as many instructions at the same time. */
PcBuilder *pc_usual_builder_new (guint n_samples);
char *pc_usual_write (guint n_samples, const char *name);

/* Names that a shell, spreadsheet, parser or terminal might act on, and how they must be shown. */
typedef struct
{
  const char *bytes;
  const char *shown;
} PcHostileName;

#define PC_N_HOSTILE_NAMES 7
extern const PcHostileName pc_hostile_names[PC_N_HOSTILE_NAMES];

/* Event i and process 100 + i both have name i, and one sample of period i + 1. */
char *pc_hostile_write (const char *name);

/* Rows of GStrv without the heading, which is checked, as RFC 4180 reads them. */
GPtrArray *pc_csv_parse (const char *text);
#define pc_csv_cell(rows, row, column) (((char **) g_ptr_array_index (rows, row))[column])

/* Of the values in a track's rows. */
guint64 pc_csv_sum (GPtrArray *rows, const char *track_id);

JsonObject *pc_json_parse (const char *text);

/* The first object of the array `list` whose `key` is that string. It must exist. */
JsonObject *pc_json_find (JsonObject *parent, const char *list, const char *key, const char *value);

char *pc_file_read (const char *path);
guint pc_folder_count (const char *path);

/* Makes a new, empty folder. */
char *pc_folder_new (const char *name);

G_END_DECLS
