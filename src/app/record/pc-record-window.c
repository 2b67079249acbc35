#include "config.h"

#include "app/record/pc-record-window.h"

#include <glib/gi18n.h>

#include "app/pc-command-box.h"
#include "app/record/pc-events-editor.h"
#include "app/record/pc-options-editor.h"
#include "app/record/pc-preset-row.h"
#include "app/record/pc-job.h"
#include "app/record/pc-record-ui.h"
#include "app/record/pc-run-view.h"
#include "record/pc-host.h"
#include "record/pc-review.h"

#define FOOTER_MARGINS 36 /* its own and the window's, on both sides */

/* The advice and the command each get at most a sixth of the height. */
#define FOOTER_PART_SHARE 6

#define PC_TYPE_RECORD_WINDOW (pc_record_window_get_type ())
G_DECLARE_FINAL_TYPE (PcRecordWindow, pc_record_window, PC, RECORD_WINDOW, AdwApplicationWindow)

struct _PcRecordWindow
{
  AdwApplicationWindow parent_instance;
  AdwToastOverlay *toasts;
  GtkWidget *back_button, *record_button, *plan_page, *advice_scroller, *command_scroller,
      *pfm_label;
  GtkStack *pages;
  AdwComboRow *target_row;
  GtkStringList *targets;
  PcPresetRow *preset_row;
  GtkLabel *preset_label;
  PcEventsEditor *events_editor;
  PcOptionsEditor *options_editor;
  GtkBox *advice_box;
  GtkCheckButton *elevate_check;
  GtkSwitch *pfm_switch;
  PcCommandBox *command_box;
  PcRunView *run_view;

  PcPlan *plan;
  PcTarget *machine; /* these two are NULL until this machine has been probed */
  PcTarget *target;
  GCancellable *probe_job, *review_job;
  GSimpleAction *record_action;
};

G_DEFINE_FINAL_TYPE (PcRecordWindow, pc_record_window, ADW_TYPE_APPLICATION_WINDOW)

typedef struct
{
  PcPlan *plan;
  PcTarget *target;
  char *folder;
  PcPerfCommand *command;
  GPtrArray *advice;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_clear_pointer (&job->plan, pc_plan_unref);
  g_clear_pointer (&job->target, pc_target_unref);
  g_clear_pointer (&job->command, pc_perf_command_free);
  g_clear_pointer (&job->advice, g_ptr_array_unref);
  g_free (job->folder);
  g_free (job);
}

static void
review_in_thread (gpointer data)
{
  Job *job = data;
  g_autoptr (GError) error = NULL;

  if (job->target->model == NULL && job->plan->output[0] != '\0'
      && !g_str_has_suffix (job->plan->output, "/"))
    pc_plan_choose_fresh_output (job->plan);
  job->command = pc_perf_command_new (job->plan, job->target, &error);
  job->advice =
      job->command ? pc_review_plan (job->plan, job->target, job->command) : pc_advice_list_new ();
  if (error != NULL)
    pc_advice_add (job->advice, PC_ADVICE_ERROR, "syntax", "%s", error->message);
  if (job->target->model != NULL)
    pc_advice_add (job->advice, PC_ADVICE_NOTE, "elsewhere",
                   _("Copy the command, run it on the other machine, and open its file here."));
}

static void
show_form (PcRecordWindow *self, const Job *job)
{
  const char *obstacle = job->command ? job->command->pfm_obstacle : NULL;
  const char *tip = obstacle
                        ? obstacle
                        : _("Write the command for a perf that was built with libpfm4. Record "
                                 "always uses -e, which asks for the same.");
  gboolean is_usable = obstacle == NULL || self->plan->pfm_form;
  g_autofree char *line =
      job->command ? pc_shell_join ((const char *const *) job->command->argv) : NULL;

  pc_command_box_set_command (self->command_box, line);
  gtk_widget_set_sensitive (GTK_WIDGET (self->pfm_switch), is_usable);
  gtk_widget_set_sensitive (self->pfm_label, is_usable);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->pfm_switch), tip);
  gtk_widget_set_tooltip_text (self->pfm_label, tip);
  gtk_widget_set_visible (GTK_WIDGET (self->elevate_check),
                          job->target->has_pkexec
                              && (self->plan->elevate || pc_advice_root_helps (job->advice)));
}

/* A scrolled window asks for its child's height as if no line wrapped. */
static void
fit_scroller (GtkWidget *scroller, int width, int max_height)
{
  GtkWidget *child = gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (scroller));
  int min_width, height;

  gtk_widget_measure (child, GTK_ORIENTATION_HORIZONTAL, -1, &min_width, NULL, NULL, NULL);
  gtk_widget_measure (child, GTK_ORIENTATION_VERTICAL, MAX (width, min_width), &height, NULL, NULL,
                      NULL);
  g_object_set (scroller, "min-content-height", MIN (height, max_height), "vscrollbar-policy",
                height > max_height / 2 ? GTK_POLICY_AUTOMATIC : GTK_POLICY_EXTERNAL, NULL);
}

static void
fit_footer (PcRecordWindow *self)
{
  int width, height;

  if (self->target == NULL)
    return;
  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  fit_scroller (self->advice_scroller, width - FOOTER_MARGINS, height / FOOTER_PART_SHARE);
  fit_scroller (self->command_scroller, width - FOOTER_MARGINS, height / FOOTER_PART_SHARE);
}

static void
show_review (gpointer owner, gpointer data)
{
  PcRecordWindow *self = owner;
  Job *job = data;
  const char *mistake = pc_options_editor_get_mistake (self->options_editor);

  if (mistake != NULL)
    {
      g_ptr_array_remove (job->advice, (gpointer) pc_advice_find (job->advice, "incomplete"));
      pc_advice_add (job->advice, PC_ADVICE_ERROR, "syntax", "%s", mistake);
    }
  pc_record_ui_show_advice (self->advice_box, job->advice, FALSE);
  gtk_widget_set_visible (self->advice_scroller, job->advice->len > 0);
  show_form (self, job);
  fit_footer (self);
  g_simple_action_set_enabled (self->record_action,
                               job->target->model == NULL
                                   && !pc_advice_has_level (job->advice, PC_ADVICE_ERROR)
                                   && gtk_stack_get_visible_child (self->pages) == self->plan_page);
}

static void
review (PcRecordWindow *self)
{
  Job *job;

  if (self->target == NULL)
    return;
  job = g_new (Job, 1);
  *job = (Job){ pc_plan_copy (self->plan), pc_target_ref (self->target) };
  pc_job_start (&self->review_job, self, review_in_thread, show_review, job, job_free);
}

static void
preset_applied (PcRecordWindow *self)
{
  pc_events_editor_show_plan (self->events_editor, self->plan, self->target);
  pc_options_editor_show_plan (self->options_editor, self->plan, self->target->model == NULL);
  review (self);
}

static void
events_changed (PcRecordWindow *self)
{
  pc_preset_row_choose (self->preset_row, NULL);
  review (self);
}

static void
form_changed (PcRecordWindow *self)
{
  self->plan->pfm_form = gtk_switch_get_active (self->pfm_switch);
  self->plan->elevate = gtk_check_button_get_active (self->elevate_check);
  review (self);
}

static void
set_target (PcRecordWindow *self, PcTarget *target)
{
  g_clear_pointer (&self->target, pc_target_unref);
  self->target = pc_target_ref (target);
  pc_preset_row_set_plan (self->preset_row, self->plan, target, self->preset_label);
  pc_events_editor_show_plan (self->events_editor, self->plan, target);
  review (self);
}

static void
target_chosen (PcRecordWindow *self)
{
  g_autoptr (PcTarget) target = NULL;
  guint chosen, n_models;
  const PcCpuModel *models = pc_cpu_model_list (&n_models);

  if (self->machine == NULL)
    return;
  chosen = adw_combo_row_get_selected (self->target_row);
  target = chosen > 0 && chosen <= n_models ? pc_target_new_for_model (&models[chosen - 1])
                                            : pc_target_ref (self->machine);
  g_simple_action_set_enabled (self->record_action, FALSE);
  set_target (self, target);
  pc_options_editor_show_plan (self->options_editor, self->plan, target->model == NULL);
}

static void
probe_in_thread (gpointer data)
{
  Job *job = data;

  job->target = pc_target_probe ();
  job->folder = pc_host_is_sandboxed () ? pc_host_make_recordings_folder () : g_get_current_dir ();
}

static void
probed (gpointer owner, gpointer data)
{
  PcRecordWindow *self = owner;
  Job *job = data;
  gboolean is_first = self->machine == NULL;

  g_clear_pointer (&self->machine, pc_target_unref);
  self->machine = pc_target_ref (job->target);
  if (is_first || self->target->model == NULL)
    set_target (self, self->machine);
  if (!is_first)
    return;

  pc_plan_set_text (&self->plan->folder, job->folder);
  pc_preset_row_choose (self->preset_row,
                        pc_target_get_core_pmu (self->machine) ? "ipc" : "software");
  gtk_widget_set_sensitive (self->plan_page, TRUE);
  pc_options_editor_focus_command (self->options_editor);
}

static void
probe (PcRecordWindow *self)
{
  if (self->probe_job == NULL)
    pc_job_start (&self->probe_job, self, probe_in_thread, probed, g_new0 (Job, 1), job_free);
}

/* The user may be back from installing perf or changing perf_event_paranoid. */
static void
active_changed (PcRecordWindow *self)
{
  if (self->machine != NULL && gtk_window_is_active (GTK_WINDOW (self))
      && gtk_stack_get_visible_child (self->pages) == self->plan_page)
    probe (self);
}

static void
record (PcRecordWindow *self)
{
  g_simple_action_set_enabled (self->record_action, FALSE);
  gtk_widget_set_visible (self->record_button, FALSE);
  gtk_widget_set_visible (self->back_button, FALSE);
  gtk_stack_set_visible_child (self->pages, GTK_WIDGET (self->run_view));
  pc_run_view_start (self->run_view, self->plan, self->machine, NULL);
}

static void
record_activated (PcRecordWindow *self)
{
  pc_options_editor_commit (self->options_editor);
  if (pc_options_editor_get_mistake (self->options_editor) == NULL)
    record (self);
}

static void
record_elevated (PcRecordWindow *self)
{
  gtk_check_button_set_active (self->elevate_check, TRUE);
  record (self);
}

static void
run_finished (PcRecordWindow *self)
{
  gtk_widget_set_visible (self->back_button, TRUE);
}

static void
show_plan (PcRecordWindow *self)
{
  gtk_stack_set_visible_child (self->pages, self->plan_page);
  gtk_widget_set_visible (self->record_button, TRUE);
  pc_options_editor_focus_command (self->options_editor);
  gtk_widget_set_visible (self->back_button, FALSE);
  review (self);
}

static void
pc_record_window_dispose (GObject *object)
{
  PcRecordWindow *self = PC_RECORD_WINDOW (object);

  pc_job_cancel (&self->probe_job);
  pc_job_cancel (&self->review_job);
  g_clear_pointer (&self->machine, pc_target_unref);
  g_clear_pointer (&self->target, pc_target_unref);
  G_OBJECT_CLASS (pc_record_window_parent_class)->dispose (object);
  g_clear_pointer (&self->plan, pc_plan_unref);
  g_clear_object (&self->record_action);
}

static void
pc_record_window_class_init (PcRecordWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_record_window_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, PC_RECORD_UI "pc-record-window.ui");
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, back_button);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, record_button);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, plan_page);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, advice_scroller);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, command_scroller);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, pfm_label);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, pages);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, target_row);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, targets);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, preset_row);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, preset_label);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, events_editor);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, options_editor);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, advice_box);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, elevate_check);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, pfm_switch);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, command_box);
  gtk_widget_class_bind_template_child (widget_class, PcRecordWindow, run_view);
  gtk_widget_class_bind_template_callback (widget_class, active_changed);
  gtk_widget_class_bind_template_callback (widget_class, fit_footer);
  gtk_widget_class_bind_template_callback (widget_class, show_plan);
  gtk_widget_class_bind_template_callback (widget_class, target_chosen);
  gtk_widget_class_bind_template_callback (widget_class, preset_applied);
  gtk_widget_class_bind_template_callback (widget_class, events_changed);
  gtk_widget_class_bind_template_callback (widget_class, review);
  gtk_widget_class_bind_template_callback (widget_class, form_changed);
  gtk_widget_class_bind_template_callback (widget_class, run_finished);
  gtk_widget_class_bind_template_callback (widget_class, record_elevated);
}

static void
pc_record_window_init (PcRecordWindow *self)
{
  guint n_models;
  const PcCpuModel *models = pc_cpu_model_list (&n_models);

  g_type_ensure (PC_TYPE_COMMAND_BOX);
  g_type_ensure (PC_TYPE_EVENTS_EDITOR);
  g_type_ensure (PC_TYPE_OPTIONS_EDITOR);
  g_type_ensure (PC_TYPE_PRESET_ROW);
  g_type_ensure (PC_TYPE_RUN_VIEW);
  self->plan = pc_plan_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  for (guint i = 0; i < n_models; i++)
    gtk_string_list_append (self->targets, models[i].title);

  self->record_action = g_simple_action_new ("record", NULL);
  g_simple_action_set_enabled (self->record_action, FALSE);
  g_signal_connect_object (self->record_action, "activate", G_CALLBACK (record_activated), self,
                           G_CONNECT_SWAPPED);
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (self->record_action));
  pc_record_ui_add_toasts (GTK_WINDOW (self), self->toasts);
  probe (self);
}

void
pc_record_window_present (GtkApplication *application)
{
  GList *link = gtk_application_get_windows (application);

  while (link != NULL && !PC_IS_RECORD_WINDOW (link->data))
    link = link->next;
  gtk_window_present (
      link ? link->data : g_object_new (PC_TYPE_RECORD_WINDOW, "application", application, NULL));
}
