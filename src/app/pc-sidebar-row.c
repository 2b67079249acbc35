#include "config.h"

#include <glib/gi18n.h>

#include "app/analysis/pc-formula-editor.h"
#include "app/pc-check-list.h"
#include "app/pc-command-box.h"
#include "app/pc-message-box.h"
#include "app/pc-name-button.h"
#include "app/pc-sidebar-row.h"
#include "model/pc-units.h"

struct _PcSidebarRow
{
  GtkBox parent_instance;
  GtkImage *icon;
  GtkCheckButton *check;
  GtkLabel *label;
  GtkLabel *count;

  PcDocument *document;
  PcOutlineLine *line;
  GtkWidget *button;  /* edits the user's formula or copies a hint's command */
  GtkWidget *popover; /* a hint in full */
};

G_DEFINE_FINAL_TYPE (PcSidebarRow, pc_sidebar_row, GTK_TYPE_BOX)

static gboolean
is_shown (PcSidebarRow *self)
{
  return self->line != NULL && self->line->info != NULL
         && pc_rows_is_shown (pc_document_get_rows (self->document), self->line->info->id);
}

static void
update_check (PcSidebarRow *self)
{
  if (self->line != NULL)
    pc_check_list_set_checked (GTK_WIDGET (self), self->check, is_shown (self));
}

static void
check_toggled (PcSidebarRow *self)
{
  if (gtk_check_button_get_active (self->check) != is_shown (self))
    pc_sidebar_row_activate (self);
}

static void
button_clicked (PcSidebarRow *self)
{
  if (self->line->command != NULL)
    pc_copy_command (GTK_WIDGET (self), self->line->command);
  else
    pc_formula_editor_present (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))), self->document,
                               self->line->formula_name);
}

/* Few rows have a button, so it is not in the template, which hundreds of rows instantiate. */
static void
update_button (PcSidebarRow *self)
{
  gboolean copies = self->line->command != NULL;
  gboolean is_wanted = self->line->formula_name != NULL || copies;
  const char *name = copies ? _("Copy the Command That Records It") : _("Edit Formula");

  if (!is_wanted && self->button != NULL)
    gtk_box_remove (GTK_BOX (self), g_steal_pointer (&self->button));
  if (!is_wanted)
    return;

  if (self->button == NULL)
    {
      self->button =
          g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
      g_signal_connect_swapped (self->button, "clicked", G_CALLBACK (button_clicked), self);
      gtk_box_append (GTK_BOX (self), self->button);
    }
  gtk_button_set_icon_name (GTK_BUTTON (self->button),
                            copies ? "edit-copy-symbolic" : "document-edit-symbolic");
  pc_name_button (self->button, name);
}

static const char *
get_icon_name (PcOutlineLine *line)
{
  if (line->kind == PC_LINE_HINT)
    return "dialog-information-symbolic";
  return line->expanded || line->heads_matches ? "pan-down-symbolic" : "pan-end-symbolic";
}

static void
update_accessible (PcSidebarRow *self)
{
  GtkAccessible *item = GTK_ACCESSIBLE (gtk_widget_get_parent (GTK_WIDGET (self)));

  pc_check_list_set_name (GTK_WIDGET (self), self->line->text);
  if (self->line->kind == PC_LINE_GROUP || self->line->kind == PC_LINE_BLANKS)
    gtk_accessible_update_state (item, GTK_ACCESSIBLE_STATE_EXPANDED, self->line->expanded, -1);
  else
    gtk_accessible_reset_state (item, GTK_ACCESSIBLE_STATE_EXPANDED);
}

/* A counter's name is one long word, whose two ends say more than its pieces would. */
static void
fit_label (GtkLabel *label, const PcOutlineLine *line)
{
  gboolean is_one_word = strchr (line->text, ' ') == NULL;

  gtk_label_set_ellipsize (label, is_one_word ? PANGO_ELLIPSIZE_MIDDLE : PANGO_ELLIPSIZE_END);
  gtk_label_set_lines (label, is_one_word ? 1 : line->kind == PC_LINE_HINT ? 4 : 3);
}

static void
update (PcSidebarRow *self)
{
  static const char *const css_classes[] = {
    [PC_LINE_GROUP] = "group",
    [PC_LINE_TRACK] = "track",
    [PC_LINE_BLANKS] = "blanks",
    [PC_LINE_HINT] = "hint",
  };
  PcOutlineLine *line = self->line;
  gboolean is_track = line->kind == PC_LINE_TRACK;
  g_autofree char *count = pc_format_count (line->n_tracks);

  gtk_widget_set_css_classes (
      GTK_WIDGET (self),
      (const char *[]){ css_classes[line->kind], line->is_blank ? "blank" : NULL, NULL });
  gtk_label_set_text (self->label, line->text);
  fit_label (self->label, line);
  gtk_widget_set_visible (GTK_WIDGET (self->check), is_track);
  gtk_widget_set_visible (GTK_WIDGET (self->icon), !is_track);
  gtk_widget_set_visible (GTK_WIDGET (self->count),
                          line->kind == PC_LINE_GROUP && !line->heads_matches);
  gtk_label_set_text (self->count, count);
  if (!is_track)
    gtk_image_set_from_icon_name (self->icon, get_icon_name (line));
  update_accessible (self);
  update_check (self);
  update_button (self);
}

static gboolean
pc_sidebar_row_query_tooltip (GtkWidget *widget, int x, int y, gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
  PcOutlineLine *line = PC_SIDEBAR_ROW (widget)->line;
  g_autofree char *markup = NULL;

  if (line == NULL || line->kind == PC_LINE_BLANKS || line->kind == PC_LINE_GROUP)
    return FALSE;
  if (line->info == NULL)
    markup = g_markup_escape_text (line->text, -1);
  else if (line->info->description == NULL)
    markup = g_markup_printf_escaped ("<b>%s</b>\n<tt>%s</tt>", line->text, line->info->id);
  else
    markup = g_markup_printf_escaped ("<b>%s</b>\n%s\n<tt>%s</tt>", line->text,
                                      line->info->description, line->info->id);
  gtk_tooltip_set_markup (tooltip, markup);
  return TRUE;
}

static void
pc_sidebar_row_dispose (GObject *object)
{
  PcSidebarRow *self = PC_SIDEBAR_ROW (object);

  pc_sidebar_row_set_line (self, NULL);
  g_clear_object (&self->document);
  G_OBJECT_CLASS (pc_sidebar_row_parent_class)->dispose (object);
}

static void
pc_sidebar_row_class_init (PcSidebarRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_sidebar_row_dispose;
  widget_class->query_tooltip = pc_sidebar_row_query_tooltip;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/window/pc-sidebar-row.ui");
  gtk_widget_class_bind_template_child (widget_class, PcSidebarRow, icon);
  gtk_widget_class_bind_template_child (widget_class, PcSidebarRow, check);
  gtk_widget_class_bind_template_child (widget_class, PcSidebarRow, label);
  gtk_widget_class_bind_template_child (widget_class, PcSidebarRow, count);
  gtk_widget_class_bind_template_callback (widget_class, check_toggled);
}

static void
pc_sidebar_row_init (PcSidebarRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
pc_sidebar_row_new (PcDocument *document)
{
  PcSidebarRow *self = g_object_new (PC_TYPE_SIDEBAR_ROW, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (pc_document_get_rows (document), "changed", G_CALLBACK (update_check),
                           self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

void
pc_sidebar_row_set_line (PcSidebarRow *self, PcOutlineLine *line)
{
  g_clear_pointer (&self->popover, gtk_widget_unparent);
  if (self->line != NULL)
    g_signal_handlers_disconnect_by_data (self->line, self);
  g_set_object (&self->line, line);
  if (line == NULL)
    return;
  g_signal_connect_swapped (line, "changed", G_CALLBACK (update), self);
  update (self);
}

static void
show_hint (PcSidebarRow *self)
{
  if (self->popover == NULL)
    {
      self->popover = gtk_popover_new ();
      gtk_popover_set_child (
          GTK_POPOVER (self->popover),
          pc_message_box_new (GTK_MESSAGE_INFO, self->line->text, self->line->command));
      gtk_popover_set_position (GTK_POPOVER (self->popover), GTK_POS_RIGHT);
      gtk_widget_add_css_class (self->popover, "hint-popover");
      gtk_widget_set_parent (self->popover, GTK_WIDGET (self));
    }
  gtk_popover_popup (GTK_POPOVER (self->popover));
}

void
pc_sidebar_row_activate (PcSidebarRow *self)
{
  if (self->line->kind == PC_LINE_HINT)
    show_hint (self);
  else if (self->line->kind == PC_LINE_TRACK)
    pc_rows_set_shown (pc_document_get_rows (self->document), self->line->info->id,
                       !is_shown (self));
}
