/* How much happened in the selection, and who did it.  */

#include "config.h"

#include <glib/gi18n.h>

#include "app/analysis/pc-selection-report.h"
#include "app/pc-duration.h"
#include "app/pc-name-button.h"
#include "app/pc-tab.h"
#include "app/table/pc-follower.h"
#include "model/pc-units.h"

#define N_GROUPINGS (PC_BY_CPU + 1)

G_DECLARE_FINAL_TYPE (PcSelectionView, pc_selection_view, PC, SELECTION_VIEW, AdwBin)

struct _PcSelectionView
{
  AdwBin parent_instance;
  GtkLabel *duration;
  GtkLabel *detail;
  GtkSpinner *spinner;
  GtkToggleButton *tracks_button;
  GtkToggleButton *process_button;
  GtkToggleButton *thread_button;
  GtkToggleButton *cpu_button;
  GtkDropDown *counter_choice;
  AdwLeaflet *leaflet;
  PcDataTable *tracks;
  PcDataTable *shares;

  GtkColumnViewColumn *track_columns[PC_TRACKS_N_COLUMNS];
  GtkColumnViewColumn *share_columns[PC_SHARES_N_COLUMNS];

  PcDocument *document;
  PcGrouping grouping;
  GPtrArray *counter_ids; /* of counter_choice's items */

  gboolean wants_shares; /* where only one table fits */
  gboolean syncing;

  PcFollower *follower;
  gint64 bucket_ns; /* of the newest report */
  gboolean is_bucket_fixed;
};

G_DEFINE_FINAL_TYPE (PcSelectionView, pc_selection_view, ADW_TYPE_BIN)

static void
refresh (PcSelectionView *self)
{
  pc_follower_update (self->follower);
}

static const char *
get_counter_id (PcSelectionView *self)
{
  guint position = gtk_drop_down_get_selected (self->counter_choice);

  return position < self->counter_ids->len ? self->counter_ids->pdata[position] : NULL;
}

/* What the user chose, or else what comes first on the first screen. */
static guint
rate_counter (const PcTrackInfo *info, const char *chosen_id)
{
  if (g_strcmp0 (info->id, chosen_id) == 0)
    return 0;
  return (info->rank > 0 ? info->rank : 1000) + (info->kind == PC_TRACK_MARK ? 2000 : 0);
}

static void
list_counters (PcSelectionView *self)
{
  GListModel *tracks = pc_session_get_tracks (pc_document_get_recording (self->document));
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  g_autofree char *chosen_id = g_strdup (get_counter_id (self));
  guint best_rating = G_MAXUINT;
  guint best = 0;

  g_ptr_array_set_size (self->counter_ids, 0);
  for (guint i = 0; i < g_list_model_get_n_items (tracks); i++)
    {
      g_autoptr (PcTrack) track = g_list_model_get_item (tracks, i);
      const PcTrackInfo *info = pc_track_get_info (track);

      if ((info->kind != PC_TRACK_COUNTER && info->kind != PC_TRACK_MARK)
          || pc_track_is_blank (track))
        continue;
      if (rate_counter (info, chosen_id) < best_rating)
        {
          best_rating = rate_counter (info, chosen_id);
          best = self->counter_ids->len;
        }
      g_ptr_array_add (self->counter_ids, g_strdup (info->id));
      gtk_string_list_append (titles, info->title);
    }

  self->syncing = TRUE;
  gtk_drop_down_set_model (self->counter_choice, G_LIST_MODEL (titles));
  gtk_drop_down_set_selected (self->counter_choice, best);
  gtk_drop_down_set_enable_search (self->counter_choice, self->counter_ids->len > 10);
  self->syncing = FALSE;
}

/* Processes are no use as a first view of a counter that knows only CPUs. */
static void
choose_first_grouping (PcSelectionView *self)
{
  const char *id = get_counter_id (self);
  PcTrack *counter =
      id != NULL ? pc_session_find_track (pc_document_get_recording (self->document), id) : NULL;

  if (counter != NULL && !pc_track_knows_tasks (counter) && pc_track_knows_cpus (counter))
    self->grouping = PC_BY_CPU;
}

static void
sync_switcher (PcSelectionView *self)
{
  GtkToggleButton *buttons[N_GROUPINGS] = { self->process_button, self->thread_button,
                                            self->cpu_button };
  gboolean folded;
  gboolean shows_shares;

  if (self->document == NULL)
    return;
  folded = adw_leaflet_get_folded (self->leaflet);
  shows_shares = self->wants_shares || !folded;

  self->syncing = TRUE;
  gtk_toggle_button_set_active (shows_shares ? buttons[self->grouping] : self->tracks_button, TRUE);
  self->syncing = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->tracks_button), folded);
  gtk_widget_set_visible (GTK_WIDGET (self->counter_choice),
                          shows_shares && self->counter_ids->len > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->detail), !folded || !shows_shares);
  adw_leaflet_set_visible_child (self->leaflet,
                                 GTK_WIDGET (self->wants_shares ? self->shares : self->tracks));
}

static gboolean
sync_switcher_at_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  sync_switcher (PC_SELECTION_VIEW (widget));
  return G_SOURCE_REMOVE;
}

/* This comes during layout, when no widget may be shown or hidden. */
static void
on_folded (PcSelectionView *self)
{
  gtk_widget_add_tick_callback (GTK_WIDGET (self), sync_switcher_at_tick, NULL, NULL);
}

static void
on_toggled (PcSelectionView *self, GtkToggleButton *button)
{
  if (self->syncing || !gtk_toggle_button_get_active (button))
    return;

  self->wants_shares = button != self->tracks_button;
  if (self->wants_shares)
    self->grouping = button == self->process_button  ? PC_BY_PROCESS
                     : button == self->thread_button ? PC_BY_THREAD
                                                     : PC_BY_CPU;
  sync_switcher (self);
  refresh (self);
}

static void
on_counter_chosen (PcSelectionView *self)
{
  if (!self->syncing)
    refresh (self);
}

static void
on_share_activated (PcSelectionView *self, guint row)
{
  static const PcFilterPart parts[N_GROUPINGS] = { PC_FILTER_PID, PC_FILTER_TID, PC_FILTER_CPU };
  const PcSelectionReport *report = pc_data_table_get_data (self->shares);
  g_autofree char *id = g_strdup_printf ("%d", g_array_index (report->shares, PcShare, row).id);
  g_autoptr (PcFilter) filter =
      pc_filter_with (pc_document_get_filter (self->document), parts[report->grouping], id, NULL);

  /* No filter can name the unknown CPU. */
  if (filter != NULL)
    pc_document_set_filter (self->document, filter);
  else
    gtk_widget_error_bell (GTK_WIDGET (self));
}

/* What goes with the duration, where there is room. */
static char *
describe_range (const PcSelectionReport *report, gboolean is_all)
{
  const PcDataset *dataset = pc_session_get_dataset (report->session);
  gint64 baseline_ns = pc_range_length (report->baseline_range);
  g_autofree char *baseline = pc_format_duration (baseline_ns);
  g_autofree char *start = pc_format_duration (report->range.start_ns - dataset->range.start_ns);

  if (!dataset->has_time)
    return g_strdup (_("The recording has no times."));
  if (!pc_has_duration (dataset))
    return g_strdup ("");

  /* Totals over different lengths of time compare only with that in mind. */
  if (report->baseline != NULL && baseline_ns != pc_range_length (report->range))
    return g_strdup_printf (_("Compared with %s of the baseline"), baseline);
  if (is_all)
    return g_strdup (_("Drag to select a part."));
  return g_strdup_printf (_("From %s after the start"), start);
}

static void
show_duration (PcSelectionView *self, const PcSelectionReport *report)
{
  const PcDataset *dataset = pc_session_get_dataset (report->session);
  gboolean is_all = pc_range_length (report->range) >= pc_range_length (dataset->range);
  g_autofree char *length = pc_format_duration (pc_range_length (report->range));
  /* Translators: %s is a length of time, such as "1.20 s". */
  g_autofree char *duration = g_strdup_printf (is_all ? _("All %s") : _("%s selected"), length);
  g_autofree char *detail = describe_range (report, is_all);

  gtk_label_set_text (self->duration, pc_has_duration (dataset) ? duration : _("Totals"));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->duration), detail);
  gtk_label_set_text (self->detail, detail);
}

static void
fill_tables (PcSelectionView *self, PcSelectionReport *report)
{
  const char *names[N_GROUPINGS] = { _("Process"), _("Thread"), _("CPU") };
  gboolean compares = report->baseline != NULL;

  gtk_column_view_column_set_title (self->track_columns[PC_TRACKS_TOTAL],
                                    report->has_ratios ? _("Total or Value") : _("Total"));
  gtk_column_view_column_set_visible (self->track_columns[PC_TRACKS_TOTAL], !compares);
  for (guint i = PC_TRACKS_THIS_RUN; i <= PC_TRACKS_CHANGE; i++)
    gtk_column_view_column_set_visible (self->track_columns[i], compares);
  gtk_column_view_column_set_visible (self->track_columns[PC_TRACKS_NOTE], report->has_notes);
  pc_data_table_set_rows (self->tracks, &pc_tracks_source, pc_selection_report_ref (report),
                          report->lines->len);

  gtk_column_view_column_set_title (self->share_columns[PC_SHARES_NAME], names[report->grouping]);
  gtk_column_view_column_set_visible (self->share_columns[PC_SHARES_IPC], report->ipc != NULL);
  pc_data_table_set_empty_text (self->shares, pc_selection_report_explain_no_shares (report));
  pc_data_table_set_rows (self->shares, &pc_shares_source, pc_selection_report_ref (report),
                          report->shares->len);
}

static void
show_report (GtkWidget *tab, gpointer report)
{
  PcSelectionView *self = PC_SELECTION_VIEW (tab);

  if (report == NULL)
    {
      pc_data_table_clear (self->tracks);
      pc_data_table_clear (self->shares);
      return;
    }
  show_duration (self, report);
  fill_tables (self, report);
  pc_selection_report_unref (report);
}

static gpointer
prepare_report (GtkWidget *tab)
{
  PcSelectionView *self = PC_SELECTION_VIEW (tab);
  const PcSelectionReport *shown = pc_data_table_get_data (self->tracks);
  PcSelectionReport *report;

  if (shown == NULL
      || pc_session_get_dataset (shown->session)
             != pc_session_get_dataset (pc_document_get_session (self->document)))
    {
      gboolean is_first = self->counter_ids->len == 0;

      list_counters (self);
      if (is_first)
        choose_first_grouping (self);
      sync_switcher (self);
    }

  report = pc_selection_report_new (self->document, get_counter_id (self), self->grouping);
  self->bucket_ns = report->bucket_ns;
  self->is_bucket_fixed = report->is_bucket_fixed;
  return report;
}

static gpointer
compute_report (gpointer report, GCancellable *cancellable)
{
  pc_selection_report_compute (report, cancellable);
  return pc_selection_report_ref (report);
}

static const PcFollowerFuncs follower_funcs = {
  prepare_report, (GDestroyNotify) pc_selection_report_unref,
  compute_report, (GDestroyNotify) pc_selection_report_unref,
  show_report,    TRUE,
};

/* Panning changes nothing here; zooming does, through the buckets' width. */
static void
on_visible_changed (PcSelectionView *self, PcViewport *viewport)
{
  gint64 fixed_ns = pc_viewport_get_fixed_bucket_ns (viewport);

  if (self->is_bucket_fixed != (fixed_ns > 0)
      || self->bucket_ns != (fixed_ns > 0 ? fixed_ns : pc_viewport_get_bucket_ns (viewport)))
    refresh (self);
}

static void
pc_selection_view_dispose (GObject *object)
{
  PcSelectionView *self = PC_SELECTION_VIEW (object);

  self->syncing = TRUE;
  g_clear_object (&self->follower);
  g_clear_object (&self->document);
  gtk_widget_dispose_template (GTK_WIDGET (self), pc_selection_view_get_type ());
  G_OBJECT_CLASS (pc_selection_view_parent_class)->dispose (object);
  g_clear_pointer (&self->counter_ids, g_ptr_array_unref);
}

static void
pc_selection_view_class_init (PcSelectionViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_selection_view_dispose;

  g_type_ensure (PC_TYPE_DATA_TABLE);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/analysis/pc-selection-view.ui");
  gtk_widget_class_bind_template_child (widget_class, PcSelectionView, duration);
  gtk_widget_class_bind_template_child (widget_class, PcSelectionView, detail);
  gtk_widget_class_bind_template_child (widget_class, PcSelectionView, spinner);
  gtk_widget_class_bind_template_child (widget_class, PcSelectionView, tracks_button);
  gtk_widget_class_bind_template_child (widget_class, PcSelectionView, process_button);
  gtk_widget_class_bind_template_child (widget_class, PcSelectionView, thread_button);
  gtk_widget_class_bind_template_child (widget_class, PcSelectionView, cpu_button);
  gtk_widget_class_bind_template_child (widget_class, PcSelectionView, counter_choice);
  gtk_widget_class_bind_template_child (widget_class, PcSelectionView, leaflet);
  gtk_widget_class_bind_template_child (widget_class, PcSelectionView, tracks);
  gtk_widget_class_bind_template_child (widget_class, PcSelectionView, shares);
  gtk_widget_class_bind_template_callback (widget_class, on_folded);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_counter_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_share_activated);
}

static void
add_columns (PcSelectionView *self)
{
  GtkColumnViewColumn **columns = self->track_columns;

  columns[PC_TRACKS_NAME] = pc_data_table_add_column (self->tracks, _("Track"), 18, FALSE);
  columns[PC_TRACKS_TOTAL] = pc_data_table_add_column (self->tracks, _("Total"), 8, TRUE);
  columns[PC_TRACKS_THIS_RUN] = pc_data_table_add_column (self->tracks, _("This Run"), 8, TRUE);
  columns[PC_TRACKS_BASELINE] = pc_data_table_add_column (self->tracks, _("Baseline"), 8, TRUE);
  columns[PC_TRACKS_CHANGE] = pc_data_table_add_column (self->tracks, _("Change"), 8, TRUE);
  columns[PC_TRACKS_RATE] = pc_data_table_add_column (self->tracks, _("Rate"), 8, TRUE);
  columns[PC_TRACKS_MEAN] = pc_data_table_add_column (self->tracks, _("Mean"), 8, TRUE);
  columns[PC_TRACKS_MIN] = pc_data_table_add_column (self->tracks, _("Min"), 8, TRUE);
  columns[PC_TRACKS_MAX] = pc_data_table_add_column (self->tracks, _("Max"), 8, TRUE);
  columns[PC_TRACKS_NOTE] = pc_data_table_add_column (self->tracks, _("Note"), 22, FALSE);

  columns = self->share_columns;
  columns[PC_SHARES_NAME] = pc_data_table_add_column (self->shares, _("Process"), 18, FALSE);
  columns[PC_SHARES_PERCENT] = pc_data_table_add_column (self->shares, _("Share"), 7, TRUE);
  columns[PC_SHARES_TOTAL] = pc_data_table_add_column (self->shares, _("Total"), 8, TRUE);
  columns[PC_SHARES_IPC] = pc_data_table_add_column (self->shares, _("IPC"), 6, TRUE);
}

static void
pc_selection_view_init (PcSelectionView *self)
{
  self->counter_ids = g_ptr_array_new_with_free_func (g_free);

  gtk_widget_init_template (GTK_WIDGET (self));
  pc_name_drop_down (self->counter_choice);

  add_columns (self);
  pc_data_table_set_label (self->tracks, _("Tracks in the selection"));
  pc_data_table_set_empty_text (self->tracks,
                                _("No tracks are shown. Turn some on in the track list."));
  pc_data_table_set_label (self->shares,
                           _("Shares of the counter; activate a row to filter to it"));
  pc_data_table_set_activatable (self->shares, TRUE);
  pc_data_table_sort_by (self->shares, PC_SHARES_PERCENT, GTK_SORT_DESCENDING);
}

static gboolean
applies (PcSession *recording)
{
  return g_list_model_get_n_items (pc_session_get_tracks (recording)) > 0;
}

static GtkWidget *
create (PcDocument *document)
{
  PcSelectionView *self = g_object_new (pc_selection_view_get_type (), NULL);
  PcViewport *viewport = pc_document_get_viewport (document);
  const struct
  {
    gpointer object;
    const char *signal;
    GCallback handler;
  } links[] = {

    { document, "notify::baseline", G_CALLBACK (refresh) },
    { document, "notify::baseline-offset", G_CALLBACK (refresh) },
    { pc_document_get_rows (document), "changed", G_CALLBACK (refresh) },

    { viewport, "visible-changed", G_CALLBACK (on_visible_changed) },
  };

  self->document = g_object_ref (document);
  self->follower = pc_follower_new (GTK_WIDGET (self), document, self->spinner, &follower_funcs);
  for (guint i = 0; i < G_N_ELEMENTS (links); i++)
    g_signal_connect_object (links[i].object, links[i].signal, links[i].handler, self,
                             G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

/* The tables that are in view. */
static char *
copy_table (GtkWidget *widget)
{
  PcSelectionView *self = PC_SELECTION_VIEW (widget);
  const PcSelectionReport *report = pc_data_table_get_data (self->shares);
  gboolean folded = adw_leaflet_get_folded (self->leaflet);
  g_autofree char *tracks = pc_data_table_to_text (self->tracks);
  g_autofree char *shares = NULL;

  if (report == NULL || report->shares->len == 0 || (folded && !self->wants_shares))
    return g_steal_pointer (&tracks);
  shares = pc_data_table_to_text (self->shares);
  return folded ? g_steal_pointer (&shares) : g_strconcat (tracks, "\n", shares, NULL);
}

const PcTab pc_selection_tab = { "selection", N_ ("Selection"), applies, create, copy_table };
