#include "config.h"

#include "model/view/pc-viewport.h"

#include <math.h>

/* The closest zoom: a nanosecond is then some tens of pixels wide. */
#define MIN_VISIBLE_NS 20

struct _PcViewport
{
  GObject parent_instance;
  PcRange extent;
  PcRange visible;
  PcRange selection; /* empty if there is none */
  gint64 cursor_ns;
  gint64 pick_ns;
  gint32 pick_cpu;
  gint64 fixed_bucket_ns;
  gint64 bucket_ns;
  PcClock clock;
};

G_DEFINE_FINAL_TYPE (PcViewport, pc_viewport, G_TYPE_OBJECT)

enum
{
  VISIBLE_CHANGED,
  SELECTION_CHANGED,
  CURSOR_CHANGED,
  PICKED,
  N_SIGNALS,
};

static guint signals[N_SIGNALS];

static void
pc_viewport_class_init (PcViewportClass *klass)
{
  static const char *const names[N_SIGNALS] = { "visible-changed", "selection-changed",
                                                "cursor-changed", "picked" };

  for (guint i = 0; i < N_SIGNALS; i++)
    signals[i] = g_signal_new (names[i], PC_TYPE_VIEWPORT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static void
pc_viewport_init (PcViewport *self)
{
  self->cursor_ns = PC_TIME_NONE;
  self->pick_ns = PC_TIME_NONE;
  self->pick_cpu = -1;
}

PcViewport *
pc_viewport_new (PcRange extent)
{
  PcViewport *self = g_object_new (PC_TYPE_VIEWPORT, NULL);

  self->extent = self->visible = extent;
  return self;
}

static gboolean
ranges_equal (PcRange a, PcRange b)
{
  return a.start_ns == b.start_ns && a.end_ns == b.end_ns;
}

/* Moves the range into the extent, and keeps its length where that fits. */
static PcRange
fit (PcViewport *self, PcRange range)
{
  gint64 length_ns = MAX (pc_range_length (range), MIN_VISIBLE_NS);
  gint64 start_ns;

  length_ns = MIN (length_ns, pc_range_length (self->extent));
  start_ns = CLAMP (range.start_ns, self->extent.start_ns, self->extent.end_ns - length_ns);
  return (PcRange){ start_ns, start_ns + length_ns };
}

static gboolean
is_in_extent (PcViewport *self, gint64 time_ns)
{
  return time_ns >= self->extent.start_ns && time_ns < self->extent.end_ns;
}

void
pc_viewport_set_extent (PcViewport *self, PcRange extent)
{
  gboolean shows_all = ranges_equal (self->visible, self->extent);

  if (ranges_equal (extent, self->extent))
    return;
  self->extent = extent;
  self->visible = shows_all ? extent : fit (self, self->visible);
  pc_viewport_set_selection (self, self->selection);
  if (!is_in_extent (self, self->cursor_ns))
    pc_viewport_set_cursor_ns (self, PC_TIME_NONE);
  if (self->pick_ns != PC_TIME_NONE && !is_in_extent (self, self->pick_ns))
    pc_viewport_pick (self, PC_TIME_NONE, -1);
  g_signal_emit (self, signals[VISIBLE_CHANGED], 0);
}

PcRange
pc_viewport_get_extent (PcViewport *self)
{
  return self->extent;
}

PcRange
pc_viewport_get_visible (PcViewport *self)
{
  return self->visible;
}

void
pc_viewport_set_visible (PcViewport *self, PcRange range)
{
  range = fit (self, range);
  if (ranges_equal (range, self->visible))
    return;
  self->visible = range;
  g_signal_emit (self, signals[VISIBLE_CHANGED], 0);
}

void
pc_viewport_zoom (PcViewport *self, double factor, gint64 anchor_ns)
{
  double old_ns = (double) MAX (pc_range_length (self->visible), 1);
  double new_ns = round (fmax (old_ns / factor, MIN_VISIBLE_NS));
  gint64 start_ns;

  g_return_if_fail (factor > 0);

  if (new_ns >= (double) pc_range_length (self->extent))
    {
      pc_viewport_set_visible (self, self->extent);
      return;
    }
  anchor_ns = CLAMP (anchor_ns, self->visible.start_ns, self->visible.end_ns);
  start_ns = anchor_ns - llround ((double) (anchor_ns - self->visible.start_ns) / old_ns * new_ns);
  pc_viewport_set_visible (self, (PcRange){ start_ns, start_ns + (gint64) new_ns });
}

void
pc_viewport_pan (PcViewport *self, gint64 delta_ns)
{
  PcRange range = self->visible;

  delta_ns =
      CLAMP (delta_ns, self->extent.start_ns - range.start_ns, self->extent.end_ns - range.end_ns);
  pc_viewport_set_visible (self, (PcRange){ range.start_ns + delta_ns, range.end_ns + delta_ns });
}

void
pc_viewport_reveal (PcViewport *self, gint64 time_ns)
{
  PcRange range = self->visible;

  if (time_ns != PC_TIME_NONE && (time_ns < range.start_ns || time_ns >= range.end_ns))
    pc_viewport_pan (self, time_ns - range.start_ns - pc_range_length (range) / 2);
}

void
pc_viewport_set_selection (PcViewport *self, PcRange range)
{
  range = pc_range_intersect (range, self->extent);
  if (pc_range_length (range) == 0)
    range = (PcRange){ 0, 0 };
  if (ranges_equal (range, self->selection))
    return;
  self->selection = range;
  g_signal_emit (self, signals[SELECTION_CHANGED], 0);
}

PcRange
pc_viewport_get_selection (PcViewport *self)
{
  return pc_viewport_has_selection (self) ? self->selection : self->extent;
}

gboolean
pc_viewport_has_selection (PcViewport *self)
{
  return pc_range_length (self->selection) > 0;
}

void
pc_viewport_set_cursor_ns (PcViewport *self, gint64 time_ns)
{
  if (time_ns == self->cursor_ns)
    return;
  self->cursor_ns = time_ns;
  g_signal_emit (self, signals[CURSOR_CHANGED], 0);
}

gint64
pc_viewport_get_cursor_ns (PcViewport *self)
{
  return self->cursor_ns;
}

void
pc_viewport_pick (PcViewport *self, gint64 time_ns, gint32 cpu)
{
  self->pick_ns = time_ns;
  self->pick_cpu = cpu;
  g_signal_emit (self, signals[PICKED], 0);
}

gint64
pc_viewport_get_pick (PcViewport *self, gint32 *cpu)
{
  if (cpu != NULL)
    *cpu = self->pick_cpu;
  return self->pick_ns;
}

void
pc_viewport_set_fixed_bucket_ns (PcViewport *self, gint64 width_ns)
{
  if (width_ns == self->fixed_bucket_ns)
    return;
  self->fixed_bucket_ns = width_ns;
  g_signal_emit (self, signals[VISIBLE_CHANGED], 0);
}

gint64
pc_viewport_get_fixed_bucket_ns (PcViewport *self)
{
  return self->fixed_bucket_ns;
}

void
pc_viewport_set_bucket_ns (PcViewport *self, gint64 width_ns)
{
  if (width_ns == self->bucket_ns)
    return;
  self->bucket_ns = width_ns;
  g_signal_emit (self, signals[VISIBLE_CHANGED], 0);
}

gint64
pc_viewport_get_bucket_ns (PcViewport *self)
{
  if (self->fixed_bucket_ns > 0)
    return self->fixed_bucket_ns;
  if (self->bucket_ns > 0)
    return self->bucket_ns;
  return pc_range_length (self->visible) / 1000 + 1; /* no chart has said yet */
}

void
pc_viewport_set_clock (PcViewport *self, PcClock clock)
{
  if (clock == self->clock)
    return;
  self->clock = clock;
  g_signal_emit (self, signals[VISIBLE_CHANGED], 0);
}

PcClock
pc_viewport_get_clock (PcViewport *self)
{
  return self->clock;
}
