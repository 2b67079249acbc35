#include "config.h"

#include "pc-timeline-fixture.h"

#include "app/timeline/pc-timeline.h"

#define PLOT_LEFT (PC_MAX_HEADER_WIDTH + PC_AXIS_WIDTH)
#define WIDTH (PLOT_LEFT + 1000 + PC_PLOT_MARGIN)

void
fixture_init (int *argc, char ***argv)
{
  g_setenv ("GTK_A11Y", "test", TRUE);
  g_test_init (argc, argv, NULL);
  adw_init ();
}

void
fixture_open (Fixture *self, PcSession *session, const char *const *ids)
{
  self->document = pc_document_new (session);
  g_object_unref (session);
  self->viewport = pc_document_get_viewport (self->document);
  self->rows = pc_document_get_rows (self->document);
  while (g_list_model_get_n_items (G_LIST_MODEL (self->rows)) > 0)
    pc_rows_remove (self->rows, pc_rows_get (self->rows, 0));
  for (; *ids != NULL; ids++)
    pc_rows_set_shown (self->rows, *ids, TRUE);

  self->timeline = pc_timeline_new (self->document);
  self->window = g_object_new (GTK_TYPE_WINDOW, "decorated", FALSE, "default-width", WIDTH,
                               "default-height", 700, "child", self->timeline, NULL);
  pc_ui_show (GTK_WINDOW (self->window));
  pc_ui_move (self->timeline, 0.01, 0.01);
  g_assert_cmpint (gtk_widget_get_width (self->timeline), ==, WIDTH);
}

void
fixture_close (Fixture *self)
{
  gtk_window_destroy (GTK_WINDOW (self->window));
  g_object_add_weak_pointer (G_OBJECT (self->document), (gpointer *) &self->document);
  g_object_unref (self->document);
  pc_ui_wait_for (self->document == NULL);
}

static void
run (gconstpointer test)
{
  Fixture self;

  fixture_open (&self, pc_sketch_build_run ("worker", 200, 2000),
                (const char *[]){ "event/cycles", "event/instructions", NULL });
  ((FixtureTest) test) (&self);
  fixture_close (&self);
}

void
fixture_add (const char *path, FixtureTest test)
{
  g_test_add_data_func (path, (gconstpointer) test, run);
}

PcRowView *
fixture_get_view (Fixture *self, guint position)
{
  GtkWidget *view = pc_ui_find_type (self->timeline, PC_TYPE_ROW_VIEW);

  while (position-- > 0)
    view = gtk_widget_get_next_sibling (view);
  return PC_ROW_VIEW (view);
}

PcRowSettings
fixture_get_settings (Fixture *self, guint position)
{
  return pc_row_get_settings (pc_rows_get (self->rows, position));
}

double
fixture_get_share (Fixture *self, double plot_x)
{
  return (PLOT_LEFT + plot_x + 0.25) / gtk_widget_get_width (self->timeline);
}

void
fixture_point (Fixture *self, guint position, int lane, double plot_x)
{
  PcRowView *view = fixture_get_view (self, position);
  PcBox box = pc_row_view_get_lane_box (view, lane);

  pc_ui_move (GTK_WIDGET (view), fixture_get_share (self, plot_x),
              (box.y + box.height / 2.0) / gtk_widget_get_height (GTK_WIDGET (view)));
}
