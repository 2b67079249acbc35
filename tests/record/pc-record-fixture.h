/* The real application inside the test's process, with its Record window. */

#pragma once

#include "record/pc-fake-machine.h"
#include "support/pc-test-ui.h"

G_BEGIN_DECLS

/* After fake_init(). */
void fixture_start (void);
GtkApplication *fixture_get_application (void);

/* Returns once the window shows the software preset. It records into the test's folder. */
GtkWindow *fixture_open_plan (void);

/* These wait for a label that holds the words, and for a widget of a template. */
GtkWidget *fixture_wait_for_words (gpointer root, const char *words);
GtkWidget *fixture_wait_for_id (gpointer root, const char *id);
GtkWidget *fixture_find_words (gpointer root, const char *words);

/* Chooses an item of a combo row by its title. */
void fixture_choose (GtkWindow *window, const char *id, const char *title);

/* Replaces the text of an entry by typing. */
void fixture_fill (gpointer root, const char *id, const char *text);

/* Clicks Record once it can be clicked. */
void fixture_record (GtkWindow *window);

/* Waits for the window in which the recording opens, and returns its session. */
PcSession *fixture_wait_for_chart (GtkWindow **window);

/* Closes all windows, waits until they are freed, and returns to the real machine. */
void fixture_reset (void);

G_END_DECLS
