#include "config.h"

#include "app/timeline/pc-tooltip.h"

#include "chart/pc-readout.h"

#define PADDING 8
#define DISTANCE 14
#define SWATCH 9
#define INDENT (SWATCH + 6)
#define COLUMN_GAP 18
#define MAX_LABEL_WIDTH 220
#define MAX_SENTENCE_WIDTH 320
#define RADIUS 7

typedef struct
{
  PcColor color;
  PangoLayout *label;
  PangoLayout *value; /* may be NULL */
  int value_width;
  int height;
} Line;

/* Returns the width that the line needs. */
static int
set_line (Line *line, GtkWidget *widget, const PcReadoutLine *text)
{
  int width;

  line->color = text->color;
  line->label = pc_scene_create_layout (widget, text->label, FALSE);
  pango_layout_set_width (line->label, MAX_LABEL_WIDTH * PANGO_SCALE);
  if (text->value != NULL)
    {
      line->value = pc_scene_create_layout (widget, text->value, TRUE);
      pango_layout_get_pixel_size (line->value, &line->value_width, NULL);
    }
  else
    {
      pango_layout_set_ellipsize (line->label, PANGO_ELLIPSIZE_NONE);
      pango_layout_set_wrap (line->label, PANGO_WRAP_WORD_CHAR);
      pango_layout_set_width (line->label, MAX_SENTENCE_WIDTH * PANGO_SCALE);
    }
  pango_layout_get_pixel_size (line->label, &width, &line->height);
  return width + (line->color != 0 ? INDENT : 0)
         + (line->value != NULL ? COLUMN_GAP + line->value_width : 0);
}

static void
snapshot_card (GtkSnapshot *snapshot, PcBox box)
{
  const PcPalette *palette = pc_style_get_palette ();

  pc_snapshot_fill_rounded (snapshot,
                            (PcBox){ box.x - 2, box.y - 1, box.width + 4, box.height + 5 },
                            RADIUS + 2, 0x14000000);
  pc_snapshot_fill_rounded (
      snapshot, (PcBox){ box.x - 1, box.y - 1, box.width + 2, box.height + 2 }, RADIUS + 1,
      pc_color_mix (palette->background, palette->text,
                    pc_color_get_channel (palette->border, 3) * 1.3));
  pc_snapshot_fill_rounded (snapshot, box, RADIUS,
                            pc_color_mix (palette->background, 0xffffffff, 0.07));
}

static void
snapshot_line (GtkSnapshot *snapshot, const Line *line, PcBox box, int y, PcColor color)
{
  int x = box.x + PADDING;

  if (line->color != 0)
    {
      pc_snapshot_fill (snapshot, (PcBox){ x, y + (line->height - SWATCH) / 2, SWATCH, SWATCH },
                        line->color);
      x += INDENT;
    }
  pc_snapshot_text (snapshot, line->label, x, y, color);
  if (line->value != NULL)
    pc_snapshot_text (snapshot, line->value, box.x + box.width - PADDING - line->value_width, y,
                      pc_style_get_palette ()->text);
}

void
pc_tooltip_snapshot (GtkWidget *widget, GtkSnapshot *snapshot, GArray *lines, int x, int y)
{
  const PcPalette *palette = pc_style_get_palette ();
  g_autofree Line *set = g_new0 (Line, lines->len + 1);
  PcBox box = { .height = 2 * PADDING - 2 };

  if (lines->len == 0)
    return;
  for (guint i = 0; i < lines->len; i++)
    {
      int width = set_line (&set[i], widget, &g_array_index (lines, PcReadoutLine, i));

      box.width = MAX (box.width, width + 2 * PADDING);
      box.height += set[i].height;
    }
  box.x = x + DISTANCE + box.width + 4 <= gtk_widget_get_width (widget)
              ? x + DISTANCE
              : MAX (x - DISTANCE - box.width, 2);
  box.y = MIN (y + DISTANCE, gtk_widget_get_height (widget) - box.height - 5);

  snapshot_card (snapshot, box);
  y = box.y + PADDING - 1;
  for (guint i = 0; i < lines->len; i++)
    {
      snapshot_line (snapshot, &set[i], box, y, i == 0 ? palette->dim_text : palette->text);
      y += set[i].height;
      g_object_unref (set[i].label);
      g_clear_object (&set[i].value);
    }
}
