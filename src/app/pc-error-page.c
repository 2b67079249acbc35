#include "config.h"

#include <glib/gi18n.h>

#include "app/pc-command-box.h"
#include "app/pc-error-page.h"
#include "format/pc-error.h"

struct _PcErrorPage
{
  AdwBin parent_instance;
  AdwStatusPage *status;
  GtkLabel *advice;
  PcCommandBox *remedy;
};

G_DEFINE_FINAL_TYPE (PcErrorPage, pc_error_page, ADW_TYPE_BIN)

typedef struct
{
  const char *icon_name;
  const char *title;
  const char *advice;
} Explanation;

static const Explanation explanations[] = {
  [PC_ERROR_MISSING] = { "edit-find-symbolic", N_ ("File Not Found"),
                         N_ ("It may have been moved or deleted.") },
  [PC_ERROR_NOT_PERMITTED] = { "system-lock-screen-symbolic", N_ ("Not Permitted to Read"),
                               N_ ("Run this in a terminal to make the recording, or a copy of it, your own.") },
  [PC_ERROR_NO_RECORDING] = { "folder-symbolic", N_ ("No Recording in This Folder"),
                              N_ ("Open a perf.data file, or a folder that “perf record --threads” wrote.") },
  [PC_ERROR_EMPTY] = { "text-x-generic-symbolic", N_ ("Empty File"),
                       N_ ("If perf is still running, try again in a moment.") },
  [PC_ERROR_NOT_PERF_DATA] = { "dialog-question-symbolic", N_ ("Not a perf Recording"),
                               N_ ("Perfchart opens what “perf record” and “perf stat record” write.") },
  [PC_ERROR_DAMAGED] = { "dialog-warning-symbolic", N_ ("Damaged Recording"),
                         N_ ("If this is a copy, check that all of it arrived.") },
  [PC_ERROR_LIMIT] = { "dialog-warning-symbolic", N_ ("Recording Exceeds a Limit"),
                       N_ ("If the file is not damaged, record less at a time.") },
  [PC_ERROR_IO] = { "dialog-error-symbolic", N_ ("Cannot Read the File"),
                    N_ ("Try again, or copy the file to a local disk first.") },
};

static void
pc_error_page_class_init (PcErrorPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  g_type_ensure (PC_TYPE_COMMAND_BOX);
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-error-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PcErrorPage, status);
  gtk_widget_class_bind_template_child (widget_class, PcErrorPage, advice);
  gtk_widget_class_bind_template_child (widget_class, PcErrorPage, remedy);
}

static void
pc_error_page_init (PcErrorPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
pc_error_page_set_error (PcErrorPage *self, const GError *error, const char *remedy)
{
  gboolean is_known = error->domain == PC_ERROR && error->code < (int) G_N_ELEMENTS (explanations);
  const Explanation *explanation = &explanations[is_known ? error->code : PC_ERROR_IO];
  g_autofree char *markup = g_markup_escape_text (error->message, -1);

  adw_status_page_set_icon_name (self->status, explanation->icon_name);
  adw_status_page_set_title (self->status, _(explanation->title));
  adw_status_page_set_description (self->status, markup);
  gtk_label_set_text (self->advice, _(explanation->advice));
  pc_command_box_set_command (self->remedy, remedy);
}
