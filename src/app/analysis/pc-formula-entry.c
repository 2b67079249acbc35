#include "config.h"

#include "app/analysis/pc-formula-entry.h"

#include <glib/gi18n.h>

#include "model/pc-counter-names.h"

/* Each is a widget, and typing on narrows the list. */
#define MAX_SUGGESTIONS 40

struct _PcFormulaEntry
{
  GtkBox parent_instance;
  GtkEntry *entry;
  GtkLabel *message;
  GtkListBox *list;

  GPtrArray *counters;
  GPtrArray *spellings; /* of the list's rows */
  char *typed;          /* what the list was made for */
};

G_DEFINE_FINAL_TYPE (PcFormulaEntry, pc_formula_entry, GTK_TYPE_BOX)

static const char *
get_text (PcFormulaEntry *self)
{
  return gtk_editable_get_text (GTK_EDITABLE (self->entry));
}

static PcTextSpan
find_name (PcFormulaEntry *self)
{
  const char *text = get_text (self);
  glong position = gtk_editable_get_position (GTK_EDITABLE (self->entry));

  position = MIN (position, g_utf8_strlen (text, -1));
  return pc_formula_find_name_at (text, g_utf8_offset_to_pointer (text, position) - text);
}

static void
add_row (PcFormulaEntry *self, PcTrack *counter)
{
  const PcTrackInfo *info = pc_track_get_info (counter);
  char *spelling = pc_counters_spell (self->counters, counter);
  gboolean says_more = !g_str_equal (info->title, pc_counter_get_name (counter));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12);
  GtkWidget *name =
      g_object_new (GTK_TYPE_LABEL, "label", spelling, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  GtkWidget *title =
      g_object_new (GTK_TYPE_INSCRIPTION, "text", says_more ? info->title : info->description,
                    "hexpand", TRUE, "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);

  gtk_widget_add_css_class (name, "monospace");
  gtk_widget_add_css_class (title, "dim-label");
  gtk_widget_set_tooltip_text (box, info->description);
  g_object_set (box, "margin-start", 6, "margin-end", 6, "margin-top", 2, "margin-bottom", 2, NULL);
  gtk_box_append (GTK_BOX (box), name);
  gtk_box_append (GTK_BOX (box), title);
  gtk_list_box_append (self->list, box);
  g_ptr_array_add (self->spellings, spelling);
}

static void
suggest (PcFormulaEntry *self)
{
  g_autoptr (GPtrArray) found = NULL;
  g_autoptr (GString) typed = NULL;
  GtkListBoxRow *row;
  PcTextSpan name;

  if (self->counters == NULL)
    return;
  name = find_name (self);
  typed = g_string_new_len (get_text (self) + name.start, name.end - name.start);
  g_string_replace (typed, "\"", "", 0);
  if (g_strcmp0 (typed->str, self->typed) == 0)
    return;
  g_free (self->typed);
  self->typed = g_strdup (typed->str);

  while ((row = gtk_list_box_get_row_at_index (self->list, 0)) != NULL)
    gtk_list_box_remove (self->list, GTK_WIDGET (row));
  g_ptr_array_set_size (self->spellings, 0);

  found = pc_counters_complete (self->counters, self->typed, MAX_SUGGESTIONS);
  for (guint i = 0; i < found->len; i++)
    add_row (self, found->pdata[i]);
}

/* FALSE if the name already reads like that. */
static gboolean
complete (PcFormulaEntry *self, guint index)
{
  GtkEditable *editable = GTK_EDITABLE (self->entry);
  g_autofree char *spelling = g_strdup (self->spellings->pdata[index]);
  const char *text = get_text (self);
  PcTextSpan name = find_name (self);
  int start = g_utf8_pointer_to_offset (text, text + name.start);
  int end = g_utf8_pointer_to_offset (text, text + name.end);

  if (name.end - name.start == strlen (spelling) && g_str_has_prefix (text + name.start, spelling))
    return FALSE;
  gtk_editable_delete_text (editable, start, end);
  gtk_editable_insert_text (editable, spelling, -1, &start);
  gtk_editable_set_position (editable, start);
  return TRUE;
}

static void
on_row_activated (PcFormulaEntry *self, GtkListBoxRow *row)
{
  /* The row goes when the text changes, while GTK still has use for it. */
  g_autoptr (GtkListBoxRow) held = g_object_ref (row);
  guint index = gtk_list_box_row_get_index (held);

  gtk_entry_grab_focus_without_selecting (self->entry);
  complete (self, index);
}

/* Tab moves on as usual unless there is a name to complete. */
static gboolean
on_key_pressed (PcFormulaEntry *self, guint key, guint code, GdkModifierType modifiers)
{
  if (self->spellings->len == 0 || (modifiers & gtk_accelerator_get_default_mod_mask ()) != 0)
    return FALSE;
  if (key == GDK_KEY_Down)
    return gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->list, 0)));
  return key == GDK_KEY_Tab && self->typed[0] != '\0'
         && g_ascii_strcasecmp (self->typed, "duration") != 0 && complete (self, 0);
}

static void
pc_formula_entry_dispose (GObject *object)
{
  PcFormulaEntry *self = PC_FORMULA_ENTRY (object);

  g_clear_pointer (&self->counters, g_ptr_array_unref);
  gtk_widget_dispose_template (GTK_WIDGET (self), PC_TYPE_FORMULA_ENTRY);
  G_OBJECT_CLASS (pc_formula_entry_parent_class)->dispose (object);
  g_clear_pointer (&self->spellings, g_ptr_array_unref);
  g_clear_pointer (&self->typed, g_free);
}

static void
pc_formula_entry_class_init (PcFormulaEntryClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = pc_formula_entry_dispose;
  gtk_widget_class_set_template_from_resource (
      widget_class, "/io/github/perfchart/Perfchart/analysis/pc-formula-entry.ui");
  gtk_widget_class_bind_template_child (widget_class, PcFormulaEntry, entry);
  gtk_widget_class_bind_template_child (widget_class, PcFormulaEntry, message);
  gtk_widget_class_bind_template_child (widget_class, PcFormulaEntry, list);
  gtk_widget_class_bind_template_callback (widget_class, suggest);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, on_key_pressed);
}

static void
pc_formula_entry_init (PcFormulaEntry *self)
{
  self->spellings = g_ptr_array_new_with_free_func (g_free);
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkEditable *
pc_formula_entry_get_editable (PcFormulaEntry *self)
{
  return GTK_EDITABLE (self->entry);
}

void
pc_formula_entry_set_counters (PcFormulaEntry *self, GPtrArray *counters)
{
  if (counters == self->counters)
    return;
  g_clear_pointer (&self->counters, g_ptr_array_unref);
  g_clear_pointer (&self->typed, g_free);
  self->counters = g_ptr_array_ref (counters);
  suggest (self);
}

static void
add_attribute (PangoAttrList *list, PangoAttribute *attribute, PcTextSpan place)
{
  attribute->start_index = place.start;
  attribute->end_index = place.end;
  pango_attr_list_insert (list, attribute);
}

static PangoAttrList *
mark_place (const char *text, PcTextSpan place)
{
  PangoAttrList *list = pango_attr_list_new ();

  /* What is missing at the end is marked on the last character. */
  if (place.start == place.end && place.start > 0)
    {
      const char *last = g_utf8_prev_char (text + place.start);

      while (last > text && *last == ' ')
        last = g_utf8_prev_char (last);
      place.start = last - text;
    }
  add_attribute (list, pango_attr_underline_new (PANGO_UNDERLINE_ERROR), place);
  add_attribute (list, pango_attr_underline_color_new (0xe0e0, 0x1b1b, 0x2424), place);
  add_attribute (list, pango_attr_background_new (0xe0e0, 0x1b1b, 0x2424), place);
  add_attribute (list, pango_attr_background_alpha_new (0x3800), place);
  return list;
}

void
pc_formula_entry_set_message (PcFormulaEntry *self, const char *message,
                              const PcTextSpan *error_place)
{
  gboolean is_error = error_place != NULL;
  g_autoptr (PangoAttrList) marks =
      is_error ? mark_place (get_text (self), *error_place) : pango_attr_list_new ();

  gtk_entry_set_attributes (self->entry, marks);
  gtk_accessible_update_state (
      GTK_ACCESSIBLE (self->entry), GTK_ACCESSIBLE_STATE_INVALID,
      is_error ? GTK_ACCESSIBLE_INVALID_TRUE : GTK_ACCESSIBLE_INVALID_FALSE, -1);
  gtk_label_set_text (self->message, message);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->message), message);
  gtk_widget_set_css_classes (GTK_WIDGET (self->message),
                              (const char *[]){ is_error ? "error" : "dim-label", NULL });
}
