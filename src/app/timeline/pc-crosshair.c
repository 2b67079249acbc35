#include "config.h"

#include "app/timeline/pc-crosshair.h"

#include "app/timeline/pc-time-ruler.h"
#include "app/timeline/pc-tooltip.h"
#include "chart/pc-readout.h"
#include "chart/pc-ruler.h"
#include "model/pc-units.h"

struct _PcCrosshair
{
  GtkWidget parent_instance;
  PcDocument *document;
  GtkWidget *rows;
  double y;
  int drop_y;
};

G_DEFINE_FINAL_TYPE (PcCrosshair, pc_crosshair, GTK_TYPE_WIDGET)

static gboolean
is_visible (const PcFrame *frame, gint64 time_ns)
{
  return time_ns >= frame->visible.start_ns && time_ns < frame->visible.end_ns;
}

static int
get_x (PcCrosshair *self, const PcFrame *frame, gint64 time_ns)
{
  /* The small term keeps a time that was taken from a pixel on that pixel. */
  return pc_scene_get_plot_left (self)
         + (int) CLAMP (pc_frame_get_x (frame, time_ns) + 0.01, 0, frame->width);
}

static PcBox
get_column (PcCrosshair *self, int x, int width)
{
  return (PcBox){ x, PC_RULER_HEIGHT, width,
                  gtk_widget_get_height (GTK_WIDGET (self)) - PC_RULER_HEIGHT };
}

/* Wipes out the ruler's labels that a badge would cover in part. */
static void
clear_labels (PcCrosshair *self, GtkSnapshot *snapshot, PcBox badge)
{
  PcFrame frame = pc_scene_get_frame (self->document, GTK_WIDGET (self));
  PcTimeTicks ticks = pc_ruler_get_ticks (&frame);
  g_autofree char *text = pc_ruler_format_time (&frame, frame.visible.end_ns, ticks.step_ns);
  g_autoptr (PangoLayout) layout = pc_scene_create_layout (GTK_WIDGET (self), text, FALSE);
  PcBox label = badge;

  pango_layout_get_pixel_size (layout, &label.width, NULL);
  label.width += 4;
  for (gint64 time_ns = ticks.first_ns; time_ns < frame.visible.end_ns; time_ns += ticks.step_ns)
    {
      label.x = get_x (self, &frame, time_ns) - label.width / 2;
      if (label.x < badge.x + badge.width && badge.x < label.x + label.width)
        pc_snapshot_fill (snapshot, label, pc_style_get_palette ()->background);
    }
}

/* A label on the ruler, centred on `x`. */
static void
snapshot_badge (PcCrosshair *self, GtkSnapshot *snapshot, const char *text, int x, PcColor color)
{
  g_autoptr (PangoLayout) layout = pc_scene_create_layout (GTK_WIDGET (self), text, FALSE);
  PcColor background = pc_style_get_palette ()->background;
  PcBox box = { .y = 1, .height = PC_RULER_HEIGHT - 7 };
  int width, height;

  pango_layout_get_pixel_size (layout, &width, &height);
  box.width = width + 14;
  box.x = MIN (x - box.width / 2, gtk_widget_get_width (GTK_WIDGET (self)) - box.width - 2);
  clear_labels (self, snapshot, box);
  pc_snapshot_fill_rounded (snapshot, box, 5, color);
  pc_snapshot_text (snapshot, layout, box.x + (box.width - width) / 2,
                    box.y + (box.height - height) / 2, background);
}

static void
snapshot_selection (PcCrosshair *self, GtkSnapshot *snapshot, const PcFrame *frame, PcRange range)
{
  const PcPalette *palette = pc_style_get_palette ();
  int left = get_x (self, frame, range.start_ns),
      right = MAX (get_x (self, frame, range.end_ns), left + 1);
  g_autofree char *length = NULL;

  if (pc_range_length (pc_range_intersect (range, frame->visible)) == 0)
    return;
  pc_snapshot_fill (snapshot, get_column (self, left, right - left),
                    pc_color_with_alpha (palette->accent, 0.13));
  if (range.start_ns >= frame->visible.start_ns)
    pc_snapshot_fill (snapshot, get_column (self, left, 1), palette->accent);
  if (range.end_ns <= frame->visible.end_ns)
    pc_snapshot_fill (snapshot, get_column (self, right - 1, 1), palette->accent);
  pc_snapshot_fill (snapshot, (PcBox){ left, PC_RULER_HEIGHT - 4, right - left, 4 },
                    palette->accent);
  length = pc_format_duration (pc_range_length (range));
  if (pc_viewport_get_cursor_ns (pc_document_get_viewport (self->document)) == PC_TIME_NONE)
    snapshot_badge (self, snapshot, length, (left + right) / 2, palette->accent);
}

static void
snapshot_pick (PcCrosshair *self, GtkSnapshot *snapshot, int x)
{
  const PcPalette *palette = pc_style_get_palette ();
  PcBox line = get_column (self, x, 1);

  pc_snapshot_fill (snapshot, line, palette->background);
  for (int y = line.y; y < line.y + line.height; y += 7)
    pc_snapshot_fill (snapshot, (PcBox){ x, y, 1, MIN (4, line.y + line.height - y) },
                      palette->text);
  for (int row = 0; row < 6; row++)
    pc_snapshot_fill (snapshot, (PcBox){ x - 5 + row, line.y - 6 + row, 11 - 2 * row, 1 },
                      palette->text);
}

/* Looked up while drawing, when the rows have their final places. */
static const PcChart *
find_spot (PcCrosshair *self, int *lane)
{
  double x, y;

  for (GtkWidget *row = gtk_widget_get_first_child (self->rows);
       row != NULL && self->y >= PC_RULER_HEIGHT; row = gtk_widget_get_next_sibling (row))
    if (gtk_widget_get_visible (row)
        && gtk_widget_translate_coordinates (GTK_WIDGET (self), row, 0, self->y, &x, &y) && y >= 0
        && y < gtk_widget_get_height (row))
      {
        *lane = pc_row_view_get_lane_at (PC_ROW_VIEW (row), y);
        return pc_row_view_get_chart (PC_ROW_VIEW (row));
      }
  return NULL;
}

static void
snapshot_cursor (PcCrosshair *self, GtkSnapshot *snapshot, const PcFrame *frame, gint64 time_ns)
{
  const PcPalette *palette = pc_style_get_palette ();
  int lane = PC_ALL_LANES;
  const PcChart *chart = find_spot (self, &lane);
  g_autofree char *time = pc_ruler_format_time (frame, time_ns, pc_frame_get_span_ns (frame, 1));
  g_autoptr (GArray) lines = NULL;
  int x = get_x (self, frame, time_ns);
  PcBox line = get_column (self, x, 1);

  line.y -= 6;
  line.height += 6;
  pc_snapshot_fill (snapshot, line, pc_color_with_alpha (palette->text, 0.8));
  snapshot_badge (self, snapshot, time, x, palette->text);
  if (chart == NULL)
    return;
  lines = pc_readout_describe (chart, frame, lane, time_ns, palette);
  pc_tooltip_snapshot (GTK_WIDGET (self), snapshot, lines, x, (int) self->y);
}

static void
pc_crosshair_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PcCrosshair *self = PC_CROSSHAIR (widget);
  PcViewport *viewport = pc_document_get_viewport (self->document);
  PcFrame frame = pc_scene_get_frame (self->document, widget);
  gint64 pick_ns = pc_viewport_get_pick (viewport, NULL);
  gint64 cursor_ns = pc_viewport_get_cursor_ns (viewport);

  if (self->drop_y >= 0)
    pc_snapshot_fill (snapshot, (PcBox){ 0, self->drop_y - 1, gtk_widget_get_width (widget), 3 },
                      pc_style_get_palette ()->accent);
  if (!pc_frame_has_duration (&frame))
    return;
  if (pc_viewport_has_selection (viewport))
    snapshot_selection (self, snapshot, &frame, pc_viewport_get_selection (viewport));
  if (is_visible (&frame, pick_ns))
    snapshot_pick (self, snapshot, get_x (self, &frame, pick_ns));
  if (is_visible (&frame, cursor_ns))
    snapshot_cursor (self, snapshot, &frame, cursor_ns);
}

static void
pc_crosshair_finalize (GObject *object)
{
  PcCrosshair *self = PC_CROSSHAIR (object);

  g_clear_object (&self->document);
  G_OBJECT_CLASS (pc_crosshair_parent_class)->finalize (object);
}

static void
pc_crosshair_class_init (PcCrosshairClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = pc_crosshair_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = pc_crosshair_snapshot;
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_PRESENTATION);
}

static void
pc_crosshair_init (PcCrosshair *self)
{
  self->drop_y = -1;
  gtk_widget_set_can_target (GTK_WIDGET (self), FALSE);
  pc_style_follow (GTK_WIDGET (self));
}

void
pc_crosshair_attach (PcCrosshair *self, PcDocument *document, GtkWidget *rows,
                     GtkAdjustment *scroll)
{
  static const char *const signals[] = { "visible-changed", "selection-changed", "cursor-changed",
                                         "picked" };
  GCallback redraw = G_CALLBACK (gtk_widget_queue_draw);

  self->document = g_object_ref (document);
  self->rows = rows;
  pc_scene_watch (self, scroll, "value-changed", redraw);
  pc_scene_watch (self, scroll, "changed", redraw);
  for (guint i = 0; i < G_N_ELEMENTS (signals); i++)
    pc_scene_watch (self, pc_document_get_viewport (document), signals[i], redraw);
  pc_scene_watch (self, document, "notify", redraw);
  pc_scene_watch (self, pc_document_get_rows (document), "changed", redraw);
}

void
pc_crosshair_set_spot (PcCrosshair *self, double y)
{
  self->y = y;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
pc_crosshair_set_drop_y (PcCrosshair *self, int y)
{
  self->drop_y = y;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
