#include "config.h"

#include "chart/pc-ruler.h"

#include <glib/gi18n.h>
#include <langinfo.h>

#define DIGIT_WIDTH 7
#define LABEL_GAP 26
#define TICK_LENGTH 5
#define NARROW_SPACE "\u202f"

/* Add this to a time to get what the clock reads. */
static gint64
get_clock_offset_ns (const PcFrame *frame)
{
  if (frame->clock == PC_CLOCK_SINCE_START)
    return -frame->extent.start_ns;
  return frame->clock == PC_CLOCK_WALL ? frame->wall_offset_ns : 0;
}

/* Never negative, unlike C's remainder. */
static gint64
modulo (gint64 value, gint64 divisor)
{
  return (value % divisor + divisor) % divisor;
}

/* NULL outside the years 1 to 9999. */
static GDateTime *
get_wall_time (const PcFrame *frame, gint64 time_ns)
{
  gint64 unix_ns = time_ns + frame->wall_offset_ns;

  return g_date_time_new_from_unix_local (unix_ns / PC_NS_PER_SECOND
                                          - (unix_ns % PC_NS_PER_SECOND < 0));
}

/* Integers throughout: a double would lose the nanoseconds of a wall-clock time. */
static void
append_fraction (GString *text, gint64 fraction_ns, gint64 unit_ns, gint64 step_ns)
{
  for (int n_digits = 0; unit_ns > step_ns && unit_ns > 1; n_digits++)
    {
      if (n_digits % 3 == 0)
        g_string_append (text, n_digits == 0 ? nl_langinfo (RADIXCHAR) : NARROW_SPACE);
      unit_ns /= 10;
      g_string_append_c (text, (char) ('0' + fraction_ns / unit_ns % 10));
    }
}

char *
pc_ruler_format_time (const PcFrame *frame, gint64 time_ns, gint64 step_ns)
{
  static const char *const units[] = { "s", "ms", "µs", "ns" };
  gint64 offset_ns = get_clock_offset_ns (frame);
  gint64 reading_ns = time_ns + offset_ns;
  gint64 unit_ns = PC_NS_PER_SECOND;
  GString *text = g_string_new (NULL);
  guint unit = 0;

  if (frame->clock == PC_CLOCK_WALL)
    {
      g_autoptr (GDateTime) wall = get_wall_time (frame, time_ns);

      g_string_printf (text, "%02d:%02d:%02d", g_date_time_get_hour (wall),
                       g_date_time_get_minute (wall), g_date_time_get_second (wall));
      append_fraction (text, modulo (reading_ns, unit_ns), unit_ns, step_ns);
      return g_string_free (text, FALSE);
    }

  /* perf's clock stays in seconds, as --time takes it. */
  while (frame->clock == PC_CLOCK_SINCE_START && unit_ns > 1
         && frame->visible.end_ns + offset_ns <= unit_ns)
    {
      unit_ns /= 1000;
      unit++;
    }
  g_string_printf (text, "%s%" G_GINT64_FORMAT, reading_ns < 0 ? "−" : "",
                   ABS (reading_ns) / unit_ns);
  append_fraction (text, ABS (reading_ns) % unit_ns, unit_ns, step_ns);
  g_string_append_printf (text, " %s", units[unit]);
  return g_string_free (text, FALSE);
}

char *
pc_ruler_describe_clock (const PcFrame *frame)
{
  g_autoptr (GDateTime) wall = NULL;
  g_autofree char *day = NULL;

  if (frame->clock == PC_CLOCK_SINCE_START)
    return g_strdup (_("Time since start"));
  if (frame->clock == PC_CLOCK_PERF)
    return g_strdup (_("Time on perf’s clock"));
  wall = get_wall_time (frame, frame->visible.start_ns);
  day = g_date_time_format (wall, "%F %Z");
  /* Translators: %s is a date and a time zone. */
  return g_strdup_printf (_("Time on %s"), day);
}

static gint64
round_step (const PcFrame *frame, gint64 step_ns)
{
  static const int seconds[] = { 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 21600, 86400 };

  if (frame->clock == PC_CLOCK_WALL && step_ns > 10 * PC_NS_PER_SECOND)
    for (guint i = 0; i < G_N_ELEMENTS (seconds); i++)
      if (seconds[i] * PC_NS_PER_SECOND >= step_ns)
        return seconds[i] * PC_NS_PER_SECOND;
  return pc_round_up_ns (step_ns);
}

PcTimeTicks
pc_ruler_get_ticks (const PcFrame *frame)
{
  /* The label's length is taken from a tighter step, which has no fewer digits. */
  g_autofree char *longest = pc_ruler_format_time (
      frame, frame->visible.end_ns, round_step (frame, pc_frame_get_span_ns (frame, 64)));
  double room = (double) g_utf8_strlen (longest, -1) * DIGIT_WIDTH + LABEL_GAP;
  gint64 step_ns = round_step (frame, pc_frame_get_span_ns (frame, room));
  gint64 start_ns = frame->visible.start_ns;

  return (PcTimeTicks){ start_ns + modulo (-(start_ns + get_clock_offset_ns (frame)), step_ns),
                        step_ns };
}

static void
paint_lines (const PcFrame *frame, PcCanvas *canvas, PcBox box, PcColor color)
{
  PcTimeTicks ticks = pc_ruler_get_ticks (frame);

  for (gint64 time_ns = ticks.first_ns; time_ns < frame->visible.end_ns; time_ns += ticks.step_ns)
    {
      int column = pc_frame_get_column (frame, time_ns, canvas->scale);
      PcBar bar = { column, column + canvas->scale, 0, box.height * canvas->scale };

      pc_canvas_fill_bars (canvas, box, &bar, 1, color);
    }
}

void
pc_ruler_paint_grid (const PcFrame *frame, PcCanvas *canvas, PcBox box)
{
  paint_lines (frame, canvas, box, canvas->palette->grid);
}

void
pc_ruler_paint (const PcFrame *frame, PcCanvas *canvas, PcBox box, gboolean above_chart)
{
  PcTimeTicks ticks = pc_ruler_get_ticks (frame);
  PcTextStyle style = { .color = canvas->palette->dim_text, .x_align = 0.5 };
  int tick_y = above_chart ? box.y + box.height - TICK_LENGTH : box.y;
  double text_y = box.y + (box.height + (above_chart ? -TICK_LENGTH : TICK_LENGTH)) / 2.0;

  paint_lines (frame, canvas, (PcBox){ box.x, tick_y, box.width, TICK_LENGTH }, style.color);
  for (gint64 time_ns = ticks.first_ns; time_ns < frame->visible.end_ns; time_ns += ticks.step_ns)
    {
      g_autofree char *label = pc_ruler_format_time (frame, time_ns, ticks.step_ns);
      double x = pc_frame_get_x (frame, time_ns);

      /* There is a small margin on the right, and the y axis on the left. */
      if (x + pc_canvas_measure_text (canvas, label, style.size) / 2.0 <= box.width + 12)
        pc_canvas_draw_text (canvas, label, box.x + x, text_y, style);
    }
}
