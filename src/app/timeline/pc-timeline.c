#include "config.h"

#include "app/timeline/pc-timeline.h"

#include "app/timeline/pc-bucket-button.h"
#include "app/timeline/pc-navigator.h"
#include "app/timeline/pc-overview.h"
#include "app/timeline/pc-pointer.h"
#include "app/timeline/pc-time-ruler.h"
#include "chart/pc-ruler.h"

struct _PcTimeline
{
  AdwBin parent_instance;
  AdwBin *toolbar_slot;
  GtkWidget *time_tools;
  GtkWidget *gap_key;

  PcBucketButton *bucket_button;
  GtkWidget *clock_button;
  GtkStack *pages;
  PcOverview *overview;
  GtkWidget *area;
  PcTimeRuler *ruler;
  GtkScrolledWindow *scroller;
  GtkWidget *row_box;
  PcCrosshair *crosshair;

  PcDocument *document;
  GSimpleActionGroup *clock_actions;
  guint update_source;
};

G_DEFINE_FINAL_TYPE (PcTimeline, pc_timeline, ADW_TYPE_BIN)

/* By PcClock. */
static const char *const clock_names[] = { "start", "perf", "wall" };

static PcViewport *
get_viewport (PcTimeline *self)
{
  return pc_document_get_viewport (self->document);
}

static GtkWidget *
get_first_row (PcTimeline *self)
{
  for (GtkWidget *child = gtk_widget_get_first_child (self->row_box); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_visible (child))
      return child;
  return NULL;
}

/* Rates differ in bucket width where their samples differ in spacing. Other rows do not count,
 * unless there are only those. */
static void
update_buckets (PcTimeline *self)
{
  PcFrame frame = pc_scene_get_frame (self->document, GTK_WIDGET (self));
  gint64 narrowest_ns = G_MAXINT64, widest_ns = 0;

  if (gtk_widget_get_width (GTK_WIDGET (self)) == 0)
    return;
  for (GtkWidget *child = gtk_widget_get_first_child (self->row_box); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      const PcChart *chart = pc_row_view_get_chart (PC_ROW_VIEW (child));
      gint64 width_ns;

      if (chart == NULL || chart->message != NULL || !pc_chart_shows_rates (chart, &frame))
        continue;
      width_ns = pc_chart_get_bucket_ns (chart, &frame);
      narrowest_ns = MIN (narrowest_ns, width_ns);
      widest_ns = MAX (widest_ns, width_ns);
    }
  if (widest_ns == 0)
    narrowest_ns = widest_ns = MAX (pc_frame_get_span_ns (&frame, 1), frame.fixed_bucket_ns);
  pc_bucket_button_show (self->bucket_button, get_viewport (self), narrowest_ns, widest_ns);
  pc_viewport_set_bucket_ns (get_viewport (self), narrowest_ns);
}

static void
update_clock (PcTimeline *self)
{
  PcFrame frame = pc_scene_get_frame (self->document, GTK_WIDGET (self));
  const PcHeader *header =
      pc_session_get_dataset (pc_document_get_session (self->document))->header;
  g_autofree char *description = pc_ruler_describe_clock (&frame);

  for (guint i = 0; i < G_N_ELEMENTS (clock_names); i++)
    {
      GSimpleAction *action = G_SIMPLE_ACTION (
          g_action_map_lookup_action (G_ACTION_MAP (self->clock_actions), clock_names[i]));

      g_simple_action_set_state (action, g_variant_new_string (clock_names[frame.clock]));
      g_simple_action_set_enabled (action, i == PC_CLOCK_WALL   ? header->has_wall_clock
                                           : i == PC_CLOCK_PERF ? !header->is_stat
                                                                : TRUE);
    }
  gtk_widget_set_tooltip_text (self->clock_button, description);
}

static gboolean
has_gaps (PcTimeline *self)
{
  for (GtkWidget *child = gtk_widget_get_first_child (self->row_box); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (gtk_widget_get_visible (child) && pc_row_view_get_chart (PC_ROW_VIEW (child))->has_gaps)
      return TRUE;
  return FALSE;
}

static void
update (PcTimeline *self)
{
  PcSession *session = pc_document_get_session (self->document);
  PcFrame frame = pc_scene_get_frame (self->document, GTK_WIDGET (self));
  gboolean has_tracks = g_list_model_get_n_items (pc_session_get_tracks (session)) > 0;
  gboolean has_rows = get_first_row (self) != NULL;

  gtk_stack_set_visible_child_name (self->pages, has_rows ? "chart" : has_tracks ? "off" : "empty");
  gtk_widget_set_visible (self->time_tools, has_rows && pc_frame_has_duration (&frame));
  gtk_widget_set_visible (GTK_WIDGET (self->overview), pc_frame_has_duration (&frame));
  gtk_widget_set_visible (GTK_WIDGET (self->ruler), pc_frame_has_duration (&frame));
  gtk_widget_set_visible (self->gap_key, has_gaps (self));
  update_buckets (self);
  update_clock (self);
}

static gboolean
on_update_due (gpointer data)
{
  PC_TIMELINE (data)->update_source = 0;
  update (data);
  return G_SOURCE_REMOVE;
}

/* After the rows have heard of the same change, and outside of layout. */
static void
queue_update (PcTimeline *self)
{
  if (self->update_source == 0 && self->document != NULL)
    self->update_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, on_update_due, self, NULL);
}

static GtkWidget *
find_view (PcTimeline *self, PcRow *row)
{
  for (GtkWidget *child = gtk_widget_get_first_child (self->row_box); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (pc_row_view_get_row (PC_ROW_VIEW (child)) == row)
      return child;
  return NULL;
}

/* Rows keep their widgets, and so their focus, when they move. */
static void
sync_rows (PcTimeline *self)
{
  PcRows *rows = pc_document_get_rows (self->document);
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (self->scroller);
  GtkWidget *first = get_first_row (self), *previous = NULL;
  gboolean shows_rows = first != NULL && gtk_widget_get_height (first) > 0;

  for (GtkWidget *child = gtk_widget_get_first_child (self->row_box), *next; child != NULL;
       child = next)
    {
      PcRow *row = pc_row_view_get_row (PC_ROW_VIEW (child));
      GtkWidget *heir;

      next = gtk_widget_get_next_sibling (child);
      if (pc_rows_find (rows, pc_row_get_track_id (row), NULL) == row)
        continue;
      heir = next != NULL ? next : gtk_widget_get_prev_sibling (child);
      if (heir != NULL && gtk_widget_get_focus_child (self->row_box) == child)
        gtk_widget_grab_focus (heir);
      gtk_box_remove (GTK_BOX (self->row_box), child);
    }

  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (rows)); i++)
    {
      GtkWidget *view = find_view (self, pc_rows_get (rows, i));

      if (view == NULL)
        {
          view = pc_row_view_new (self->document, pc_rows_get (rows, i), scroll);
          if (shows_rows) /* or ticking a track below the fold would seem to do nothing */
            pc_row_view_reveal_soon (PC_ROW_VIEW (view));
        }
      gtk_widget_insert_after (view, self->row_box, previous);
      previous = view;
    }
  queue_update (self);
}

/* Brings a moment that a table has picked into view, and a lane of its CPU too. */
static void
on_picked (PcTimeline *self)
{
  PcRowView *best = NULL;
  int best_lane = 0;
  gint32 cpu;

  pc_viewport_reveal (get_viewport (self), pc_viewport_get_pick (get_viewport (self), &cpu));
  if (cpu < 0 || gtk_widget_get_focus_child (self->row_box) != NULL)
    return;
  for (GtkWidget *child = gtk_widget_get_first_child (self->row_box); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      const PcChart *chart = pc_row_view_get_chart (PC_ROW_VIEW (child));

      for (int lane = 0; chart != NULL && lane < (int) pc_chart_get_n_lanes (chart); lane++)
        if (best == NULL && pc_chart_get_lane_cpu (chart, lane) == cpu)
          {
            best = PC_ROW_VIEW (child);
            best_lane = lane;
          }
    }
  if (best != NULL)
    pc_row_view_reveal (best, best_lane);
}

static void
show_first_screen (PcTimeline *self)
{
  g_autoptr (GPtrArray) tracks =
      pc_session_pick_first_screen (pc_document_get_session (self->document));

  for (guint i = 0; i < tracks->len; i++)
    pc_rows_set_shown (pc_document_get_rows (self->document),
                       pc_track_get_id (g_ptr_array_index (tracks, i)), TRUE);
}

static void
choose_clock (GSimpleAction *action, GVariant *name, gpointer self)
{
  for (guint i = 0; i < G_N_ELEMENTS (clock_names); i++)
    if (g_str_equal (clock_names[i], g_variant_get_string (name, NULL)))
      pc_viewport_set_clock (get_viewport (self), i);
}

static void
pc_timeline_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_allocate (adw_bin_get_child (ADW_BIN (widget)), width, height, baseline, NULL);
  queue_update (PC_TIMELINE (widget));
}

static void
pc_timeline_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                     int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (adw_bin_get_child (ADW_BIN (widget)), orientation, -1, minimum, natural, NULL,
                      NULL);
}

/* The charts are painted on the palette's background, which a theme's may differ from. */
static void
pc_timeline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  pc_snapshot_fill (snapshot,
                    (PcBox){ 0, 0, gtk_widget_get_width (widget), gtk_widget_get_height (widget) },
                    pc_style_get_palette ()->background);
  GTK_WIDGET_CLASS (pc_timeline_parent_class)->snapshot (widget, snapshot);
}

static gboolean
pc_timeline_grab_focus (GtkWidget *widget)
{
  GtkWidget *row = get_first_row (PC_TIMELINE (widget));

  return row != NULL && gtk_widget_grab_focus (row);
}

static void
pc_timeline_dispose (GObject *object)
{
  PcTimeline *self = PC_TIMELINE (object);

  if (self->document != NULL)
    {
      g_signal_handlers_disconnect_by_data (get_viewport (self), self);
      g_signal_handlers_disconnect_by_data (pc_document_get_rows (self->document), self);
    }
  g_clear_handle_id (&self->update_source, g_source_remove);
  g_clear_object (&self->clock_actions);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (pc_timeline_parent_class)->dispose (object);
}

static void
load_style (void)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  gtk_css_provider_load_from_resource (style,
                                       "/io/github/perfchart/Perfchart/timeline/timeline.css");
  gtk_style_context_add_provider_for_display (gdk_display_get_default (),
                                              GTK_STYLE_PROVIDER (style),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}

static void
pc_timeline_class_init (PcTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_timeline_dispose;
  widget_class->measure = pc_timeline_measure;
  widget_class->size_allocate = pc_timeline_size_allocate;
  widget_class->snapshot = pc_timeline_snapshot;
  widget_class->grab_focus = pc_timeline_grab_focus;

  g_type_ensure (PC_TYPE_BUCKET_BUTTON);
  g_type_ensure (PC_TYPE_CROSSHAIR);
  g_type_ensure (PC_TYPE_OVERVIEW);
  g_type_ensure (PC_TYPE_TIME_RULER);
  gtk_widget_class_set_css_name (widget_class, "timeline");
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/timeline/pc-timeline.ui");
  gtk_widget_class_bind_template_child (widget_class, PcTimeline, toolbar_slot);
  gtk_widget_class_bind_template_child (widget_class, PcTimeline, time_tools);
  gtk_widget_class_bind_template_child (widget_class, PcTimeline, gap_key);
  gtk_widget_class_bind_template_child (widget_class, PcTimeline, bucket_button);
  gtk_widget_class_bind_template_child (widget_class, PcTimeline, clock_button);
  gtk_widget_class_bind_template_child (widget_class, PcTimeline, pages);
  gtk_widget_class_bind_template_child (widget_class, PcTimeline, overview);
  gtk_widget_class_bind_template_child (widget_class, PcTimeline, area);
  gtk_widget_class_bind_template_child (widget_class, PcTimeline, ruler);
  gtk_widget_class_bind_template_child (widget_class, PcTimeline, scroller);
  gtk_widget_class_bind_template_child (widget_class, PcTimeline, row_box);
  gtk_widget_class_bind_template_child (widget_class, PcTimeline, crosshair);
  gtk_widget_class_bind_template_callback (widget_class, show_first_screen);
}

static void
pc_timeline_init (PcTimeline *self)
{
  static gboolean has_style;

  if (!has_style)
    load_style ();
  has_style = TRUE;
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (GTK_WIDGET (self), NULL); /* to hear of a new width */
  pc_style_follow (GTK_WIDGET (self));

  /* An action for each clock, as a file may lack some. */
  self->clock_actions = g_simple_action_group_new ();
  for (guint i = 0; i < G_N_ELEMENTS (clock_names); i++)
    g_action_map_add_action_entries (G_ACTION_MAP (self->clock_actions),
                                     &(GActionEntry){ clock_names[i], choose_clock, "s", "''" }, 1,
                                     self);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "clock", G_ACTION_GROUP (self->clock_actions));
}

GtkWidget *
pc_timeline_new (PcDocument *document)
{
  PcTimeline *self = g_object_new (PC_TYPE_TIMELINE, NULL);
  PcRows *rows = pc_document_get_rows (document);

  self->document = g_object_ref (document);
  pc_overview_set_document (self->overview, document);
  pc_time_ruler_set_document (self->ruler, document);
  pc_crosshair_attach (self->crosshair, document, self->row_box,
                       gtk_scrolled_window_get_vadjustment (self->scroller));
  pc_navigator_attach (GTK_WIDGET (self), self->row_box, self->crosshair, document);
  pc_pointer_attach (self->area, self->row_box, self->crosshair, document);
  pc_scene_watch (self, rows, "items-changed", G_CALLBACK (sync_rows));
  pc_scene_watch (self, rows, "changed", G_CALLBACK (queue_update));
  pc_scene_watch (self, document, "notify", G_CALLBACK (queue_update));
  pc_scene_watch (self, get_viewport (self), "visible-changed", G_CALLBACK (update));
  pc_scene_watch (self, get_viewport (self), "picked", G_CALLBACK (on_picked));
  sync_rows (self);
  update (self);
  return GTK_WIDGET (self);
}

void
pc_timeline_set_toolbar_child (PcTimeline *self, GtkWidget *child)
{
  adw_bin_set_child (self->toolbar_slot, child);
}
