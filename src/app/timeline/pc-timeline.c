#include "config.h"

#include "app/timeline/pc-timeline.h"

struct _PcTimeline
{
  AdwBin parent_instance;
};

G_DEFINE_FINAL_TYPE (PcTimeline, pc_timeline, ADW_TYPE_BIN)

static void
pc_timeline_class_init (PcTimelineClass *klass)
{
}

static void
pc_timeline_init (PcTimeline *self)
{
}

GtkWidget *
pc_timeline_new (PcDocument *document)
{
  return g_object_new (PC_TYPE_TIMELINE, "vexpand", TRUE, NULL);
}

void
pc_timeline_set_toolbar_child (PcTimeline *self, GtkWidget *child)
{
  adw_bin_set_child (ADW_BIN (self), child);
}
