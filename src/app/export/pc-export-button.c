#include "config.h"

#include "app/export/pc-export-button.h"

struct _PcExportButton
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (PcExportButton, pc_export_button, ADW_TYPE_BIN)

static void
pc_export_button_class_init (PcExportButtonClass *klass)
{
  g_signal_new ("toast", PC_TYPE_EXPORT_BUTTON, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, G_TYPE_STRING);
  g_signal_new ("table-text", PC_TYPE_EXPORT_BUTTON, G_SIGNAL_RUN_LAST, 0,
                g_signal_accumulator_first_wins, NULL, NULL, G_TYPE_STRING, 0);
}

static void
pc_export_button_init (PcExportButton *self)
{
}

void
pc_export_button_set_document (PcExportButton *self, PcDocument *document)
{
  gtk_widget_set_sensitive (GTK_WIDGET (self), document != NULL);
}
