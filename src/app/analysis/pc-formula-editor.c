#include "config.h"

#include "app/analysis/pc-formula-editor.h"

#include <glib/gi18n.h>

#include "app/analysis/pc-formula-entry.h"
#include "app/analysis/pc-formula-preview.h"
#include "app/pc-name-button.h"
#include "model/pc-formula-store.h"
#include "model/pc-metrics.h"
#include "model/pc-query.h"
#include "model/pc-units.h"

struct _PcFormulaEditor
{
  AdwWindow parent_instance;
  GtkDropDown *saved_choice;
  GtkWidget *save_button;
  GtkWidget *delete_button;
  GtkLabel *problem;
  GtkEditable *name;
  GtkLabel *name_message;
  PcFormulaEntry *formula;
  PcFormulaPreview *preview;

  PcDocument *document;
  PcFormulaStore *store;
  GStrv saved_names; /* saved_choice's items after the first */
  char *old_name;    /* NULL while the formula is new */
  char *new_name;    /* of the change that is being written; NULL for a deletion */
  gboolean writing;
  gboolean syncing;
};

G_DEFINE_FINAL_TYPE (PcFormulaEditor, pc_formula_editor, ADW_TYPE_WINDOW)

static void
set_notice (GtkLabel *label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (GTK_WIDGET (label), text != NULL);
}

static char *
get_name (PcFormulaEditor *self)
{
  return g_strstrip (g_strdup (gtk_editable_get_text (self->name)));
}

static const char *
get_formula (PcFormulaEditor *self)
{
  return gtk_editable_get_text (pc_formula_entry_get_editable (self->formula));
}

static PcTrack *
find_metric (PcSession *session, const char *name)
{
  g_autofree char *id = g_strconcat (PC_METRIC_ID_PREFIX, name, NULL);

  return pc_session_find_track (session, id);
}

static gboolean
check_name (PcFormulaEditor *self, gboolean has_formula)
{
  g_autofree char *name = get_name (self);
  g_autofree char *taken = pc_formula_store_lookup (self->store, name);
  g_autoptr (GError) error = NULL;
  gboolean ok = pc_metric_check_name (name, &error);
  const char *message = NULL;

  if (!ok && (name[0] != '\0' || has_formula))
    message = error->message;
  else if (ok && taken != NULL && g_strcmp0 (name, self->old_name) != 0)
    {
      message = _("Another of your formulas has this name.");
      ok = FALSE;
    }
  else if (ok && find_metric (pc_document_get_recording (self->document), name) != NULL)
    message = _("Your formula will replace the built-in metric of this name.");

  set_notice (self->name_message, message);
  gtk_widget_set_css_classes (GTK_WIDGET (self->name_message),
                              (const char *[]){ ok ? "dim-label" : "error", NULL });
  return ok;
}

static char *
describe_result (PcSession *session, PcTrack *track)
{
  g_autofree char *value = NULL;
  PcSummary summary;

  pc_track_summarize (track, PC_ALL_LANES, pc_session_get_range (session), &summary);
  if (!summary.known)
    return g_strdup (_("Over the whole recording it has no value: it divides by zero, or a counter was never counted."));
  value = pc_format_track_value (track, summary.value);
  return g_strdup_printf (pc_filter_is_empty (pc_session_get_filter (session))
                          ? _("Over the whole recording it is %s.")
                          : _("Over the whole recording, as filtered, it is %s."), value);
}

static gboolean
check_formula (PcFormulaEditor *self)
{
  PcSession *session = pc_document_get_session (self->document);
  const char *text = get_formula (self);
  g_autoptr (GError) error = NULL;
  g_autofree char *result = NULL;
  PcTextSpan place;
  g_autoptr (PcSession) trial = pc_session_with_metric (session, "preview", text, &place, &error);
  PcTrack *track = trial != NULL ? find_metric (trial, "preview") : NULL;

  pc_formula_entry_set_counters (self->formula, pc_session_get_counters (session));
  pc_formula_preview_set_track (self->preview, trial, track);
  if (trial != NULL)
    {
      result = describe_result (trial, track);
      pc_formula_entry_set_message (self->formula, result, NULL);
    }
  else if (text[0] == '\0')
    pc_formula_entry_set_message (
        self->formula,
        _("Use counters, numbers, + - * /, parentheses, min(), max() and duration, the length of a bucket in seconds."),
           NULL);
  else
    pc_formula_entry_set_message (self->formula, error->message, &place);
  return trial != NULL;
}

static void
check (PcFormulaEditor *self)
{
  gboolean has_formula;

  if (self->document == NULL)
    return;
  has_formula = check_formula (self);
  gtk_widget_set_sensitive (self->save_button,
                            check_name (self, has_formula) && has_formula && !self->writing);
  gtk_widget_set_sensitive (self->delete_button, !self->writing);
  gtk_widget_set_visible (self->delete_button, self->old_name != NULL);
}

static void
set_old_name (PcFormulaEditor *self, const char *name)
{
  char *copy = g_strdup (name);

  g_free (self->old_name);
  self->old_name = copy;
  gtk_window_set_title (GTK_WINDOW (self), copy != NULL ? _("Edit Formula") : _("New Formula"));
}

static void
edit (PcFormulaEditor *self, const char *name)
{
  g_autofree char *text = name != NULL ? pc_formula_store_lookup (self->store, name) : NULL;
  GtkEditable *formula = pc_formula_entry_get_editable (self->formula);

  set_old_name (self, text != NULL ? name : NULL);
  gtk_editable_set_text (self->name, text != NULL ? self->old_name : "");
  gtk_editable_set_text (formula, text != NULL ? text : "");
  gtk_editable_set_position (formula, -1);
  check (self);
}

/* This is also the way to formulas whose counters the recording lacks, and which have no track. */
static void
list_saved (PcFormulaEditor *self)
{
  g_autoptr (GtkStringList) titles =
      gtk_string_list_new ((const char *[]){ _("New Formula"), NULL });
  guint chosen = 0;

  if (self->document == NULL)
    return;
  g_strfreev (self->saved_names);
  self->saved_names = pc_formula_store_list (self->store);
  for (guint i = 0; self->saved_names[i] != NULL; i++)
    {
      gtk_string_list_append (titles, self->saved_names[i]);
      if (g_strcmp0 (self->saved_names[i], self->old_name) == 0)
        chosen = i + 1;
    }

  self->syncing = TRUE;
  gtk_drop_down_set_model (self->saved_choice, G_LIST_MODEL (titles));
  gtk_drop_down_set_selected (self->saved_choice, chosen);
  self->syncing = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (self->saved_choice), self->saved_names[0] != NULL);
  set_notice (self->problem, pc_formula_store_get_problem (self->store));
}

static void
on_saved_chosen (PcFormulaEditor *self)
{
  guint position;

  if (self->syncing || self->document == NULL)
    return;
  position = gtk_drop_down_get_selected (self->saved_choice);
  edit (self, position > 0 && position <= g_strv_length (self->saved_names)
                  ? self->saved_names[position - 1]
                  : NULL);
}

static void
show_track (PcFormulaEditor *self)
{
  PcTrack *track = find_metric (pc_document_get_session (self->document), self->new_name);

  if (track != NULL)
    pc_rows_set_shown (pc_document_get_rows (self->document), pc_track_get_id (track), TRUE);
}

static void
on_written (GObject *store, GAsyncResult *result, gpointer editor)
{
  g_autoptr (PcFormulaEditor) self = editor;
  g_autoptr (GError) error = NULL;
  g_autofree char *message = NULL;
  gboolean written = pc_formula_store_change_finish (PC_FORMULA_STORE (store), result, &error);

  if (self->document == NULL)
    return;
  self->writing = FALSE;
  if (self->new_name != NULL)
    show_track (self);
  if (written)
    {
      gtk_window_destroy (GTK_WINDOW (self));
      return;
    }

  set_old_name (self, self->new_name);
  list_saved (self);
  check (self);
  message = g_strdup_printf (_("The change holds until you quit, but could not be saved. %s"),
                                error->message);
  set_notice (self->problem, message);
}

/* Takes over `name`, which is NULL to delete the formula. */
static void
write_change (PcFormulaEditor *self, char *name)
{
  g_free (self->new_name);
  self->new_name = name;
  self->writing = TRUE;
  check (self);
  pc_formula_store_change_async (self->store, self->old_name, name, get_formula (self), on_written,
                                 g_object_ref (self));
}

static void
on_save (PcFormulaEditor *self)
{
  if (gtk_widget_get_sensitive (self->save_button))
    write_change (self, get_name (self));
}

static void
on_delete_confirmed (PcFormulaEditor *self)
{
  write_change (self, NULL);
}

static void
on_delete (PcFormulaEditor *self)
{
  AdwMessageDialog *dialog =
      ADW_MESSAGE_DIALOG (adw_message_dialog_new (GTK_WINDOW (self), _("Delete Formula?"), NULL));

  adw_message_dialog_format_body (dialog, _("“%s” will no longer be offered for any recording."),
                                             self->old_name);
  adw_message_dialog_add_responses (dialog, "cancel", _("_Cancel"), "delete", _("_Delete"), NULL);
  adw_message_dialog_set_response_appearance (dialog, "delete", ADW_RESPONSE_DESTRUCTIVE);
  adw_message_dialog_set_close_response (dialog, "cancel");
  g_signal_connect_object (dialog, "response::delete", G_CALLBACK (on_delete_confirmed), self,
                           G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

static void
pc_formula_editor_dispose (GObject *object)
{
  PcFormulaEditor *self = PC_FORMULA_EDITOR (object);

  g_clear_object (&self->document);
  G_OBJECT_CLASS (pc_formula_editor_parent_class)->dispose (object);
  g_clear_pointer (&self->saved_names, g_strfreev);
  g_clear_pointer (&self->old_name, g_free);
  g_clear_pointer (&self->new_name, g_free);
}

static void
pc_formula_editor_class_init (PcFormulaEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_formula_editor_dispose;
  g_type_ensure (PC_TYPE_FORMULA_ENTRY);
  g_type_ensure (PC_TYPE_FORMULA_PREVIEW);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/analysis/pc-formula-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, PcFormulaEditor, saved_choice);
  gtk_widget_class_bind_template_child (widget_class, PcFormulaEditor, save_button);
  gtk_widget_class_bind_template_child (widget_class, PcFormulaEditor, delete_button);
  gtk_widget_class_bind_template_child (widget_class, PcFormulaEditor, problem);
  gtk_widget_class_bind_template_child (widget_class, PcFormulaEditor, name);
  gtk_widget_class_bind_template_child (widget_class, PcFormulaEditor, name_message);
  gtk_widget_class_bind_template_child (widget_class, PcFormulaEditor, formula);
  gtk_widget_class_bind_template_child (widget_class, PcFormulaEditor, preview);
  gtk_widget_class_bind_template_callback (widget_class, check);
  gtk_widget_class_bind_template_callback (widget_class, on_saved_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_save);
  gtk_widget_class_bind_template_callback (widget_class, on_delete);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
}

static void
pc_formula_editor_init (PcFormulaEditor *self)
{
  self->store = pc_formula_store_get_default ();
  gtk_widget_init_template (GTK_WIDGET (self));
  pc_name_drop_down (self->saved_choice);
  g_signal_connect_object (pc_formula_entry_get_editable (self->formula), "changed",
                           G_CALLBACK (check), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->store, "changed", G_CALLBACK (list_saved), self,
                           G_CONNECT_SWAPPED);
}

void
pc_formula_editor_present (GtkWindow *parent, PcDocument *document, const char *name)
{
  PcFormulaEditor *self = g_object_new (PC_TYPE_FORMULA_EDITOR, "transient-for", parent, NULL);

  self->document = g_object_ref (document);
  edit (self, name);
  list_saved (self);
  if (self->old_name != NULL)
    gtk_entry_grab_focus_without_selecting (
        GTK_ENTRY (pc_formula_entry_get_editable (self->formula)));
  else
    gtk_widget_grab_focus (GTK_WIDGET (self->name));
  gtk_window_present (GTK_WINDOW (self));
}
