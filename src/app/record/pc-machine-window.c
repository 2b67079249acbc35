/* "Record this machine": a run without a plan to edit. It closes itself if all went well. */

#include "config.h"

#include "app/record/pc-machine-window.h"

#include "app/record/pc-job.h"
#include "app/record/pc-record-ui.h"
#include "app/record/pc-run-view.h"
#include "record/pc-machine-plan.h"
#include "record/pc-review.h"

#define MAX_RETRIES 3

#define PC_TYPE_MACHINE_WINDOW (pc_machine_window_get_type ())
G_DECLARE_FINAL_TYPE (PcMachineWindow, pc_machine_window, PC, MACHINE_WINDOW, AdwApplicationWindow)

struct _PcMachineWindow
{
  AdwApplicationWindow parent_instance;
  AdwToastOverlay *toasts;
  PcRunView *run_view;

  gboolean with_hardware, has_caveats;
  guint n_retries;
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE (PcMachineWindow, pc_machine_window, ADW_TYPE_APPLICATION_WINDOW)

typedef struct
{
  gboolean elevate, with_hardware;
  PcTarget *target;
  PcPlan *plan;
  GPtrArray *caveats, *advice;
} Attempt;

static void
attempt_free (gpointer data)
{
  Attempt *attempt = data;

  g_clear_pointer (&attempt->target, pc_target_unref);
  g_clear_pointer (&attempt->plan, pc_plan_unref);
  g_clear_pointer (&attempt->caveats, g_ptr_array_unref);
  g_clear_pointer (&attempt->advice, g_ptr_array_unref);
  g_free (attempt);
}

static void
plan_in_thread (gpointer data)
{
  Attempt *attempt = data;
  g_autoptr (PcPerfCommand) command = NULL;

  attempt->target = pc_target_probe ();
  attempt->caveats = pc_advice_list_new ();
  attempt->plan = pc_machine_plan_new (attempt->target, attempt->elevate, attempt->with_hardware,
                                       attempt->caveats);
  command =
      pc_perf_command_new (attempt->plan, attempt->target, NULL); /* it has no libpfm4 event */
  attempt->advice = pc_review_plan (attempt->plan, attempt->target, command);
}

static void
planned (gpointer owner, gpointer data)
{
  PcMachineWindow *self = owner;
  Attempt *attempt = data;

  self->with_hardware = attempt->with_hardware && pc_target_get_core_pmu (attempt->target) != NULL;
  self->has_caveats = attempt->caveats->len > 0;
  if (pc_advice_has_level (attempt->advice, PC_ADVICE_ERROR))
    pc_run_view_refuse (self->run_view, attempt->advice, attempt->target);
  else
    pc_run_view_start (self->run_view, attempt->plan, attempt->target, attempt->caveats);
}

static void
start (PcMachineWindow *self, gboolean elevate, gboolean with_hardware)
{
  Attempt *attempt = g_new (Attempt, 1);

  *attempt = (Attempt){ elevate, with_hardware };
  pc_job_start (&self->job, self, plan_in_thread, planned, attempt, attempt_free);
}

static void
record_elevated (PcMachineWindow *self)
{
  start (self, TRUE, TRUE);
}

static void
run_finished (PcMachineWindow *self)
{
  const PcOutcome *outcome = pc_run_view_get_outcome (self->run_view);

  /* One of the user's many processes can end before perf gets to it. */
  if (pc_advice_find (outcome->advice, "no-process") != NULL && self->n_retries++ < MAX_RETRIES)
    start (self, FALSE, self->with_hardware);
  /* Some virtual machines offer a PMU that cannot sample. */
  else if (outcome->path == NULL && self->with_hardware && !outcome->was_stopped
           && (!outcome->plan->elevate || pc_advice_find (outcome->advice, "unsupported") != NULL))
    start (self, outcome->plan->elevate, FALSE);
  else if (outcome->path != NULL && outcome->advice->len == 0 && !self->has_caveats)
    gtk_window_destroy (GTK_WINDOW (self));
}

static void
pc_machine_window_dispose (GObject *object)
{
  pc_job_cancel (&PC_MACHINE_WINDOW (object)->job);
  G_OBJECT_CLASS (pc_machine_window_parent_class)->dispose (object);
}

static void
pc_machine_window_class_init (PcMachineWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_machine_window_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, PC_RECORD_UI "pc-machine-window.ui");
  gtk_widget_class_bind_template_child (widget_class, PcMachineWindow, toasts);
  gtk_widget_class_bind_template_child (widget_class, PcMachineWindow, run_view);
  gtk_widget_class_bind_template_callback (widget_class, run_finished);
  gtk_widget_class_bind_template_callback (widget_class, record_elevated);
}

static void
pc_machine_window_init (PcMachineWindow *self)
{
  g_type_ensure (PC_TYPE_RUN_VIEW);
  gtk_widget_init_template (GTK_WIDGET (self));
  pc_record_ui_add_toasts (GTK_WINDOW (self), self->toasts);
}

void
pc_machine_window_present (GtkApplication *application)
{
  PcMachineWindow *self = g_object_new (PC_TYPE_MACHINE_WINDOW, "application", application, NULL);

  gtk_window_present (GTK_WINDOW (self));
  start (self, FALSE, TRUE);
}
