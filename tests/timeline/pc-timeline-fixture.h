/* A timeline in a window of its own, with a plot 1000 pixels wide. */

#pragma once

#include "app/timeline/pc-row-view.h"
#include "model/pc-sketch.h"
#include "support/pc-test-ui.h"

G_BEGIN_DECLS

#define MS G_GINT64_CONSTANT (1000000)

typedef struct
{
  PcDocument *document;
  PcViewport *viewport;
  PcRows *rows;
  GtkWidget *window;
  GtkWidget *timeline;
} Fixture;

typedef void (*FixtureTest) (Fixture *self);

void fixture_init (int *argc, char ***argv);

/* Takes the session, and shows the rows with these ids, which end with NULL. */
void fixture_open (Fixture *self, PcSession *session, const char *const *ids);
void fixture_close (Fixture *self);

/* Runs the test on cycles and instructions of pc_sketch_build_run(): two seconds, 2 ms a pixel. */
void fixture_add (const char *path, FixtureTest test);

PcRowView *fixture_get_view (Fixture *self, guint position);
PcRowSettings fixture_get_settings (Fixture *self, guint position);

/* Where a pixel of the plot lies in a row or the overview, as a share of its width. */
double fixture_get_share (Fixture *self, double plot_x);

/* Moves the pointer there, half way down the lane. */
void fixture_point (Fixture *self, guint position, int lane, double plot_x);

/* What a screen reader gets. */
#define assert_described(view, text)                                                               \
  gtk_test_accessible_assert_property (view, GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text)

G_END_DECLS
