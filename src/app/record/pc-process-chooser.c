#include "config.h"

#include "app/record/pc-process-chooser.h"

#include <glib/gi18n.h>

#include "app/record/pc-job.h"
#include "app/record/pc-record-ui.h"
#include "record/pc-host.h"

#define MAX_SHOWN_CHARS 200

struct _PcProcessChooser
{
  GtkPopover parent_instance;
  GtkEditable *search_entry;
  GtkStringList *lines; /* "1234  make -j8" */
  GtkLabel *status_label;

  GPtrArray *processes;
  GStrv chosen;
  GPtrArray *checks; /* the check button of each row */
  GCancellable *job;
};

G_DEFINE_FINAL_TYPE (PcProcessChooser, pc_process_chooser, GTK_TYPE_POPOVER)

static guint toggled_signal;

static char *
get_pid (const char *line)
{
  return g_strndup (line, strcspn (line, " "));
}

static void
update_check (gpointer check, gpointer data)
{
  PcProcessChooser *self = data;
  const char *line =
      gtk_inscription_get_text (GTK_INSCRIPTION (gtk_widget_get_next_sibling (check)));
  g_autofree char *pid = get_pid (line ? line : "");

  gtk_check_button_set_active (check, self->chosen != NULL
                                          && g_strv_contains ((const char **) self->chosen, pid));
}

static void
forget_check (gpointer checks, GObject *check)
{
  g_ptr_array_remove_fast (checks, check);
  g_ptr_array_unref (checks);
}

static void
set_up_row (PcProcessChooser *self, GtkListItem *item)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  /* The row takes clicks and keys; the button only shows the state. */
  GtkWidget *check =
      g_object_new (GTK_TYPE_CHECK_BUTTON, "can-target", FALSE, "can-focus", FALSE, NULL);

  gtk_box_append (box, check);
  gtk_box_append (box,
                  g_object_new (GTK_TYPE_INSCRIPTION, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER,
                                "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL));
  gtk_list_item_set_child (item, GTK_WIDGET (box));
  g_ptr_array_add (self->checks, check);
  g_object_weak_ref (G_OBJECT (check), forget_check, g_ptr_array_ref (self->checks));
}

static void
bind_row (PcProcessChooser *self, GtkListItem *item)
{
  GtkWidget *box = gtk_list_item_get_child (item);

  gtk_inscription_set_text (GTK_INSCRIPTION (gtk_widget_get_last_child (box)),
                            gtk_string_object_get_string (gtk_list_item_get_item (item)));
  update_check (gtk_widget_get_first_child (box), self);
}

static void
row_activated (PcProcessChooser *self, guint position)
{
  g_autofree char *pid = get_pid (gtk_string_list_get_string (self->lines, position));

  g_signal_emit (self, toggled_signal, 0, pid);
}

static void
refill (PcProcessChooser *self)
{
  g_autoptr (GPtrArray) lines = g_ptr_array_new_null_terminated (0, g_free, TRUE);
  g_autofree char *status = NULL;

  if (self->processes == NULL)
    return;
  for (guint i = 0; i < self->processes->len; i++)
    {
      const PcProcess *process = self->processes->pdata[i];
      g_autofree char *line = g_strdup_printf ("%d  %s", process->pid, process->command_line);

      if (strcasestr (line, gtk_editable_get_text (self->search_entry)) != NULL)
        g_ptr_array_add (
            lines, g_utf8_substring (line, 0, MIN (g_utf8_strlen (line, -1), MAX_SHOWN_CHARS)));
    }
  gtk_string_list_splice (self->lines, 0, g_list_model_get_n_items (G_LIST_MODEL (self->lines)),
                          (const char *const *) lines->pdata);
  status = g_strdup_printf (ngettext ("%u process; yours and the newest come first",
                                      "%u processes; yours and the newest come first", lines->len),
                            lines->len);
  gtk_label_set_text (self->status_label, status);
}

static int
compare_processes (gconstpointer a, gconstpointer b)
{
  const PcProcess *first = *(PcProcess **) a, *second = *(PcProcess **) b;

  return first->is_own != second->is_own ? second->is_own - first->is_own
                                         : second->pid - first->pid;
}

static void
list_in_thread (gpointer data)
{
  g_ptr_array_extend_and_steal (data, pc_host_list_processes ());
  g_ptr_array_sort (data, compare_processes);
}

static void
show_processes (gpointer owner, gpointer data)
{
  PcProcessChooser *self = owner;

  g_clear_pointer (&self->processes, g_ptr_array_unref);
  self->processes = g_ptr_array_ref (data);
  refill (self);
}

static void
load (PcProcessChooser *self)
{
  pc_job_start (&self->job, self, list_in_thread, show_processes,
                g_ptr_array_new_with_free_func (pc_process_free),
                (GDestroyNotify) g_ptr_array_unref);
}

void
pc_process_chooser_set_chosen (PcProcessChooser *self, const char *pids)
{
  g_strfreev (self->chosen);
  self->chosen = g_strsplit (pids, ",", -1);
  g_ptr_array_foreach (self->checks, update_check, self);
}

static void
pc_process_chooser_dispose (GObject *object)
{
  PcProcessChooser *self = PC_PROCESS_CHOOSER (object);

  pc_job_cancel (&self->job);
  g_clear_pointer (&self->processes, g_ptr_array_unref);
  g_clear_pointer (&self->chosen, g_strfreev);
  g_clear_pointer (&self->checks, g_ptr_array_unref);
  G_OBJECT_CLASS (pc_process_chooser_parent_class)->dispose (object);
}

static void
pc_process_chooser_class_init (PcProcessChooserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_process_chooser_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, PC_RECORD_UI "pc-process-chooser.ui");
  gtk_widget_class_bind_template_child (widget_class, PcProcessChooser, search_entry);
  gtk_widget_class_bind_template_child (widget_class, PcProcessChooser, lines);
  gtk_widget_class_bind_template_child (widget_class, PcProcessChooser, status_label);
  gtk_widget_class_bind_template_callback (widget_class, load);
  gtk_widget_class_bind_template_callback (widget_class, refill);
  gtk_widget_class_bind_template_callback (widget_class, gtk_popover_popdown);
  gtk_widget_class_bind_template_callback (widget_class, row_activated);
  gtk_widget_class_bind_template_callback (widget_class, set_up_row);
  gtk_widget_class_bind_template_callback (widget_class, bind_row);
  toggled_signal = pc_record_ui_add_signal (klass, "toggled", TRUE);
}

static void
pc_process_chooser_init (PcProcessChooser *self)
{
  self->checks = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
