#include "config.h"

#include "app/record/pc-options-editor.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/record/pc-process-chooser.h"
#include "app/record/pc-record-ui.h"

struct _PcOptionsEditor
{
  GtkBox parent_instance;
  AdwComboRow *watch_row, *mode_row, *call_graph_row;
  GtkEditable *pids_row, *cpus_row, *command_row, *folder_row, *output_row;
  GtkWidget *rate_row, *leader_row, *compress_row, *process_button;
  GtkSpinButton *duration_spin, *rate_spin;
  GtkSwitch *leader_switch, *compress_switch;
  PcProcessChooser *process_chooser;

  PcPlan *plan;
  gboolean is_local;
  gboolean is_showing; /* the widgets change because the plan has */
  const char *mistake;
  GtkNativeDialog *chooser;
};

G_DEFINE_FINAL_TYPE (PcOptionsEditor, pc_options_editor, GTK_TYPE_BOX)

static guint changed_signal;

static guint64 *
get_rate (PcPlan *plan)
{
  return plan->mode == PC_MODE_COUNT    ? &plan->interval_ms
         : plan->mode == PC_MODE_PERIOD ? &plan->period
                                        : &plan->frequency_hz;
}

static void
show_rate (PcOptionsEditor *self)
{
  static const struct
  {
    const char *title;
    double step, max;
  } rates[] = {
    [PC_MODE_FREQUENCY] = { N_ ("Samples per Second"), 100, G_MAXINT },
    [PC_MODE_PERIOD] = { N_ ("Events per Sample"), 10000, 1e15 },
    [PC_MODE_COUNT] = { N_ ("Interval in Milliseconds"), 10, G_MAXINT },
  };
  PcPlanMode mode = self->plan->mode;

  gtk_adjustment_configure (gtk_spin_button_get_adjustment (self->rate_spin),
                            *get_rate (self->plan), 1, rates[mode].max, rates[mode].step,
                            10 * rates[mode].step, 0);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->rate_row), _(rates[mode].title));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->rate_spin), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _(rates[mode].title), -1);
}

static void
show_rows_in_use (PcOptionsEditor *self)
{
  const PcPlan *plan = self->plan;

  gtk_widget_set_visible (GTK_WIDGET (self->pids_row), plan->watch == PC_WATCH_PROCESSES);
  gtk_widget_set_visible (self->process_button, self->is_local);
  gtk_widget_set_visible (GTK_WIDGET (self->cpus_row), plan->watch == PC_WATCH_CPUS);
  gtk_widget_set_visible (GTK_WIDGET (self->folder_row), self->is_local);
  gtk_widget_set_visible (self->leader_row, plan->mode != PC_MODE_COUNT);
  gtk_widget_set_visible (GTK_WIDGET (self->call_graph_row), plan->mode != PC_MODE_COUNT);
  gtk_widget_set_visible (self->compress_row, plan->mode != PC_MODE_COUNT);
  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->command_row),
                                 plan->watch == PC_WATCH_COMMAND
                                 ? _("Command to run")
                                 : _("While this command runs (optional)"));
  pc_process_chooser_set_chosen (self->process_chooser, plan->pids);
}

/* People part numbers with spaces as well as commas. */
static void
read_list (char **field, GtkEditable *row)
{
  g_autoptr (GRegex) gaps = g_regex_new ("[\\s,]+", 0, 0, NULL);
  g_autofree char *spaced =
      g_regex_replace_literal (gaps, gtk_editable_get_text (row), -1, 0, " ", 0, NULL);

  pc_plan_set_text (field, g_strdelimit (g_strstrip (spaced), " ", ','));
}

static void
read_path (char **field, GtkEditable *row)
{
  const char *text = gtk_editable_get_text (row);

  g_free (*field);
  *field = g_str_equal (text, "~") || g_str_has_prefix (text, "~/")
               ? g_strconcat (g_get_home_dir (), text + 1, NULL)
               : g_strdup (text);
}

static void
read_command (PcOptionsEditor *self)
{
  g_auto (GStrv) argv = NULL;
  g_autoptr (GError) error = NULL;

  g_shell_parse_argv (gtk_editable_get_text (self->command_row), NULL, &argv, &error);
  pc_plan_set_workload (self->plan, (const char *const *) argv);
  self->mistake = error != NULL && error->code != G_SHELL_ERROR_EMPTY_STRING
      ? _("The command has a quote that is not closed, or ends with a backslash.")
      : NULL;
}

static void
read_widgets (PcOptionsEditor *self)
{
  PcPlan *plan = self->plan;

  if (plan == NULL || self->is_showing)
    return;
  plan->watch = adw_combo_row_get_selected (self->watch_row);
  read_list (&plan->pids, self->pids_row);
  read_list (&plan->cpus, self->cpus_row);
  read_command (self);
  plan->duration_ms = llround (gtk_spin_button_get_value (self->duration_spin) * 1000);
  *get_rate (plan) = gtk_spin_button_get_value (self->rate_spin);
  plan->leader_sampling = gtk_switch_get_active (self->leader_switch);
  plan->call_graph = adw_combo_row_get_selected (self->call_graph_row);
  plan->compress = gtk_switch_get_active (self->compress_switch);
  read_path (&plan->folder, self->folder_row);
  read_path (&plan->output, self->output_row);
  show_rows_in_use (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
mode_chosen (PcOptionsEditor *self)
{
  if (self->plan == NULL || self->is_showing)
    return;
  self->plan->mode = adw_combo_row_get_selected (self->mode_row);
  self->is_showing = TRUE;
  show_rate (self);
  self->is_showing = FALSE;
  read_widgets (self);
}

static void
toggle_process (PcOptionsEditor *self, const char *pid)
{
  g_auto (GStrv) before = g_strsplit (self->plan->pids, ",", -1);
  g_autoptr (GString) after = g_string_new (NULL);

  for (char **each = before; *each != NULL; each++)
    if (!g_str_equal (*each, pid))
      g_string_append_printf (after, ",%s", *each);
  if (!g_strv_contains ((const char **) before, pid))
    g_string_append_printf (after, ",%s", pid);
  gtk_editable_set_text (self->pids_row, after->str + (after->len > 0));
}

static void
show_path (GtkEditable *row, const char *path)
{
  g_autofree char *text = g_filename_display_name (path);

  gtk_editable_set_text (row, text);
}

static void
folder_chosen (PcOptionsEditor *self, int response)
{
  g_autoptr (GFile) folder = gtk_file_chooser_get_file (GTK_FILE_CHOOSER (self->chooser));

  if (response == GTK_RESPONSE_ACCEPT && folder != NULL && g_file_peek_path (folder) != NULL)
    show_path (self->folder_row, g_file_peek_path (folder));
  g_clear_object (&self->chooser);
}

static void
choose_folder (PcOptionsEditor *self)
{
  if (self->chooser != NULL)
    return;
  self->chooser = GTK_NATIVE_DIALOG (gtk_file_chooser_native_new (
      _("Choose a Folder"), GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))),
         GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER, NULL, NULL));
  g_signal_connect_object (self->chooser, "response", G_CALLBACK (folder_chosen), self,
                           G_CONNECT_SWAPPED);
  gtk_native_dialog_set_modal (self->chooser, TRUE);
  gtk_native_dialog_show (self->chooser);
}

void
pc_options_editor_show_plan (PcOptionsEditor *self, PcPlan *plan, gboolean is_local)
{
  self->is_showing = TRUE;
  if (self->plan == NULL)
    {
      /* Only this editor changes these, and they stay as typed. */
      self->plan = pc_plan_ref (plan);
      show_path (self->folder_row, plan->folder);
      show_path (self->output_row, plan->output);
    }
  self->is_local = is_local;
  adw_combo_row_set_selected (self->watch_row, plan->watch);
  gtk_editable_set_text (self->pids_row, plan->pids);
  gtk_editable_set_text (self->cpus_row, plan->cpus);
  gtk_spin_button_set_value (self->duration_spin, plan->duration_ms / 1000.0);
  adw_combo_row_set_selected (self->mode_row, plan->mode);
  show_rate (self);
  gtk_switch_set_active (self->leader_switch, plan->leader_sampling);
  adw_combo_row_set_selected (self->call_graph_row, plan->call_graph);
  gtk_switch_set_active (self->compress_switch, plan->compress);
  show_rows_in_use (self);
  self->is_showing = FALSE;
}

void
pc_options_editor_focus_command (PcOptionsEditor *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (gtk_editable_get_delegate (self->command_row)));
}

void
pc_options_editor_commit (PcOptionsEditor *self)
{
  gtk_spin_button_update (self->duration_spin);
  gtk_spin_button_update (self->rate_spin);
}

const char *
pc_options_editor_get_mistake (PcOptionsEditor *self)
{
  return self->mistake;
}

static void
pc_options_editor_dispose (GObject *object)
{
  PcOptionsEditor *self = PC_OPTIONS_EDITOR (object);

  if (self->chooser != NULL)
    gtk_native_dialog_hide (self->chooser);
  g_clear_object (&self->chooser);
  g_clear_pointer (&self->plan, pc_plan_unref);
  G_OBJECT_CLASS (pc_options_editor_parent_class)->dispose (object);
}

static void
pc_options_editor_class_init (PcOptionsEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_options_editor_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, PC_RECORD_UI "pc-options-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, watch_row);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, mode_row);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, call_graph_row);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, pids_row);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, cpus_row);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, command_row);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, folder_row);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, output_row);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, rate_row);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, leader_row);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, compress_row);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, process_button);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, duration_spin);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, rate_spin);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, leader_switch);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, compress_switch);
  gtk_widget_class_bind_template_child (widget_class, PcOptionsEditor, process_chooser);
  gtk_widget_class_bind_template_callback (widget_class, read_widgets);
  gtk_widget_class_bind_template_callback (widget_class, toggle_process);
  gtk_widget_class_bind_template_callback (widget_class, mode_chosen);
  gtk_widget_class_bind_template_callback (widget_class, choose_folder);
  changed_signal = pc_record_ui_add_signal (klass, "changed", FALSE);
}

static void
pc_options_editor_init (PcOptionsEditor *self)
{
  g_type_ensure (PC_TYPE_PROCESS_CHOOSER);
  gtk_widget_init_template (GTK_WIDGET (self));
}
