#include "config.h"

#include "app/record/pc-preset-row.h"

#include <glib/gi18n.h>

#include "app/record/pc-job.h"
#include "app/record/pc-record-ui.h"
#include "record/pc-presets.h"

struct _PcPresetRow
{
  AdwComboRow parent_instance;
  GtkStringList *titles; /* "Custom", then one for each preset */
  GtkWidget *delete_button;
  GtkMenuButton *save_button;
  GtkButton *confirm_button;
  GtkEditable *name_entry, *description_entry;
  GtkLabel *error_label;

  GPtrArray *presets;
  char *trouble; /* with the user's file */
  PcPlan *plan;
  PcTarget *target;
  GtkLabel *label;
  gboolean is_showing;
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE (PcPresetRow, pc_preset_row, ADW_TYPE_COMBO_ROW)

static guint applied_signal;

/* Saves `plan` under `name`, or without a plan deletes `name`; then reads the presets. */
typedef struct
{
  char *name, *description;
  PcPlan *plan;
  GPtrArray *presets;
  GError *write_error, *read_error;
} Job;

static void
job_free (gpointer data)
{
  Job *job = data;

  g_free (job->name);
  g_free (job->description);
  g_clear_pointer (&job->plan, pc_plan_unref);
  g_ptr_array_unref (job->presets);
  g_clear_error (&job->write_error);
  g_clear_error (&job->read_error);
  g_free (job);
}

static const PcPreset *
get_chosen (PcPresetRow *self)
{
  guint position = adw_combo_row_get_selected (ADW_COMBO_ROW (self));

  return position > 0 && position <= self->presets->len ? self->presets->pdata[position - 1] : NULL;
}

static void
show_chosen (PcPresetRow *self)
{
  const PcPreset *preset = get_chosen (self);
  g_autofree char *text = g_strjoin ("\n", preset ? preset->description : "", self->trouble, NULL);

  gtk_widget_set_visible (self->delete_button, preset != NULL && preset->is_users);
  if (self->label != NULL)
    pc_record_ui_set_label (self->label, g_strstrip (text));
}

static void
preset_chosen (PcPresetRow *self)
{
  if (self->is_showing || self->plan == NULL)
    return;
  show_chosen (self);
  if (get_chosen (self) == NULL)
    return;
  pc_preset_apply (get_chosen (self), self->plan, self->target);
  g_signal_emit (self, applied_signal, 0);
}

static guint
find_position (PcPresetRow *self, const char *name)
{
  guint index;

  return name != NULL
                 && g_ptr_array_find (self->presets, pc_presets_find (self->presets, name), &index)
             ? index + 1
             : 0;
}

static void
set_presets (PcPresetRow *self, GPtrArray *presets, const char *chosen)
{
  GPtrArray *before = self->presets; /* `chosen` may be part of it */
  g_autoptr (GPtrArray) titles = g_ptr_array_new_null_terminated (0, NULL, TRUE);

  self->presets = g_ptr_array_ref (presets);
  g_ptr_array_add (titles, (gpointer) C_ ("preset", "Custom"));
  for (guint i = 0; i < presets->len; i++)
    g_ptr_array_add (titles, ((PcPreset *) presets->pdata[i])->title);
  self->is_showing = TRUE;
  gtk_string_list_splice (self->titles, 0, g_list_model_get_n_items (G_LIST_MODEL (self->titles)),
                          (const char *const *) titles->pdata);
  adw_combo_row_set_selected (ADW_COMBO_ROW (self), find_position (self, chosen));
  self->is_showing = FALSE;
  g_clear_pointer (&before, g_ptr_array_unref);
  show_chosen (self);
}

static void
store_in_thread (gpointer data)
{
  Job *job = data;

  if (job->plan != NULL)
    pc_presets_save (job->name, job->description, job->plan, &job->write_error);
  else if (job->name != NULL)
    pc_presets_delete (job->name, &job->write_error);
  pc_presets_add_users (job->presets, &job->read_error);
}

static void
stored (gpointer owner, gpointer data)
{
  PcPresetRow *self = owner;
  Job *job = data;
  const PcPreset *chosen = get_chosen (self);
  gboolean was_saved = job->plan != NULL && job->write_error == NULL;

  g_free (self->trouble);
  self->trouble = job->read_error ? g_strdup (job->read_error->message) : NULL;
  set_presets (self, job->presets, was_saved ? job->name : chosen ? chosen->name : NULL);
  if (was_saved)
    gtk_menu_button_popdown (self->save_button);
  else if (job->plan != NULL)
    pc_record_ui_set_label (self->error_label, job->write_error->message);
  else if (job->write_error != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s", job->write_error->message);
  else if (job->name != NULL)
    gtk_widget_activate_action (GTK_WIDGET (self), "win.toast", "s",
                                _("The preset is deleted. Save brings it back."));
}

static void
store (PcPresetRow *self, const char *name, const PcPlan *plan)
{
  Job *job = g_new0 (Job, 1);

  job->name = name ? g_strstrip (g_strdup (name)) : NULL;
  job->description = g_strdup (gtk_editable_get_text (self->description_entry));
  job->plan = plan ? pc_plan_copy (plan) : NULL;
  job->presets = pc_presets_new ();
  pc_job_start (&self->job, self, store_in_thread, stored, job, job_free);
}

static void
name_changed (PcPresetRow *self)
{
  g_autofree char *name = g_strstrip (g_strdup (gtk_editable_get_text (self->name_entry)));
  const PcPreset *preset = pc_presets_find (self->presets, name);

  gtk_button_set_label (self->confirm_button,
                        preset && preset->is_users ? _("_Replace") : _("_Save"));
  gtk_widget_set_sensitive (GTK_WIDGET (self->confirm_button), *name != '\0');
  pc_record_ui_set_label (self->error_label, NULL);
}

static void
save_clicked (PcPresetRow *self)
{
  store (self, gtk_editable_get_text (self->name_entry), self->plan);
}

/* The plan stays, and with the name filled in, saving brings the preset back. */
static void
delete_clicked (PcPresetRow *self)
{
  const PcPreset *preset = get_chosen (self);

  gtk_editable_set_text (self->name_entry, preset->name);
  gtk_editable_set_text (self->description_entry, preset->description);
  store (self, preset->name, NULL);
}

static void
forget_plan (PcPresetRow *self)
{
  g_clear_pointer (&self->plan, pc_plan_unref);
  g_clear_pointer (&self->target, pc_target_unref);
}

void
pc_preset_row_set_plan (PcPresetRow *self, PcPlan *plan, PcTarget *target, GtkLabel *label)
{
  forget_plan (self);
  self->plan = pc_plan_ref (plan);
  self->target = pc_target_ref (target);
  g_set_weak_pointer (&self->label, label);
  show_chosen (self);
}

void
pc_preset_row_choose (PcPresetRow *self, const char *name)
{
  adw_combo_row_set_selected (ADW_COMBO_ROW (self), find_position (self, name));
}

static void
pc_preset_row_dispose (GObject *object)
{
  PcPresetRow *self = PC_PRESET_ROW (object);

  pc_job_cancel (&self->job);
  forget_plan (self);
  g_clear_weak_pointer (&self->label);
  g_clear_pointer (&self->presets, g_ptr_array_unref);
  g_clear_pointer (&self->trouble, g_free);
  G_OBJECT_CLASS (pc_preset_row_parent_class)->dispose (object);
}

static void
pc_preset_row_class_init (PcPresetRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_preset_row_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, PC_RECORD_UI "pc-preset-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PcPresetRow, titles);
  gtk_widget_class_bind_template_child (widget_class, PcPresetRow, delete_button);
  gtk_widget_class_bind_template_child (widget_class, PcPresetRow, save_button);
  gtk_widget_class_bind_template_child (widget_class, PcPresetRow, confirm_button);
  gtk_widget_class_bind_template_child (widget_class, PcPresetRow, name_entry);
  gtk_widget_class_bind_template_child (widget_class, PcPresetRow, description_entry);
  gtk_widget_class_bind_template_child (widget_class, PcPresetRow, error_label);
  gtk_widget_class_bind_template_callback (widget_class, preset_chosen);
  gtk_widget_class_bind_template_callback (widget_class, delete_clicked);
  gtk_widget_class_bind_template_callback (widget_class, name_changed);
  gtk_widget_class_bind_template_callback (widget_class, save_clicked);
  applied_signal = pc_record_ui_add_signal (klass, "applied", FALSE);
}

static void
pc_preset_row_init (PcPresetRow *self)
{
  g_autoptr (GPtrArray) built_in = pc_presets_new ();

  gtk_widget_init_template (GTK_WIDGET (self));
  set_presets (self, built_in, NULL);
  store (self, NULL, NULL);
}
