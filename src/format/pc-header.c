#include "config.h"

#include "format/pc-header.h"

#include "format/pc-event-name.h"

static void
event_free (gpointer data)
{
  PcEvent *event = data;

  g_free (event->name);
  g_free (event->unit);
  g_clear_pointer (&event->cpus, g_array_unref);
  g_free (event);
}

static void
pmu_clear (gpointer data)
{
  g_free (((PcPmu *) data)->name);
}

static void
tracepoint_free (gpointer data)
{
  PcTracepoint *tracepoint = data;

  g_free (tracepoint->system);
  g_free (tracepoint->name);
  g_bytes_unref (tracepoint->text);
  g_free (tracepoint);
}

PcHeader *
pc_header_new (void)
{
  PcHeader *self = g_atomic_rc_box_new0 (PcHeader);

  self->events = g_ptr_array_new_with_free_func (event_free);
  self->pmus = g_array_new (FALSE, FALSE, sizeof (PcPmu));
  g_array_set_clear_func (self->pmus, pmu_clear);
  self->tracepoints = g_ptr_array_new_with_free_func (tracepoint_free);
  return self;
}

PcHeader *
pc_header_ref (PcHeader *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
header_clear (gpointer data)
{
  PcHeader *self = data;

  g_free (self->hostname);
  g_free (self->os_release);
  g_free (self->perf_version);
  g_free (self->arch);
  g_free (self->cpu_description);
  g_free (self->cpuid);
  g_strfreev (self->command_line);
  g_strfreev (self->core_types);
  g_clear_pointer (&self->cpus, g_array_unref);
  g_ptr_array_unref (self->events);
  g_array_unref (self->pmus);
  g_ptr_array_unref (self->tracepoints);
}

void
pc_header_unref (PcHeader *self)
{
  g_atomic_rc_box_release_full (self, header_clear);
}

PcEvent *
pc_header_add_event (PcHeader *self, const PcAttr *attr)
{
  PcEvent *event = g_new0 (PcEvent, 1);

  event->index = event->leader = self->events->len;
  event->attr = *attr;
  event->scale = 1;
  event->name = pc_event_make_name (event, self);
  g_ptr_array_add (self->events, event);
  return event;
}

const char *
pc_header_get_pmu_name (const PcHeader *self, guint32 type)
{
  for (guint i = 0; i < self->pmus->len; i++)
    if (g_array_index (self->pmus, PcPmu, i).type == type)
      return g_array_index (self->pmus, PcPmu, i).name;
  return NULL;
}

const PcTracepoint *
pc_header_find_tracepoint (const PcHeader *self, const PcEvent *event)
{
  if (event->attr.type != PC_TYPE_TRACEPOINT)
    return NULL;
  for (guint i = 0; i < self->tracepoints->len; i++)
    {
      const PcTracepoint *tracepoint = self->tracepoints->pdata[i];

      if (tracepoint->id == event->attr.config)
        return tracepoint;
    }
  return NULL;
}
