#include "config.h"

#include "decode/pt/pc-pt-power.h"

G_STATIC_ASSERT (PC_N_CSTATES <= 32);

void
pc_pt_power_init (PcPtPower *self)
{
  *self = (PcPtPower){
    .gaps = pc_gaps_new (),
    .frequency_gaps = pc_gaps_new (),
    .mhz = PC_VALUE_NONE,
  };
}

void
pc_pt_power_clear (PcPtPower *self)
{
  pc_series_builder_clear (&self->frequency);
  pc_series_builder_clear (&self->states);
  g_clear_pointer (&self->gaps, pc_gaps_unref);
  g_clear_pointer (&self->frequency_gaps, pc_gaps_unref);
}

static void
open_gap (PcOpenGap *gap, gint64 time_ns, PcGapCauses causes)
{
  if (gap->causes == 0)
    gap->start_ns = time_ns;
  gap->causes |= causes;
}

static void
close_gap (PcOpenGap *gap, gint64 time_ns, PcGaps *gaps)
{
  if (gap->causes != 0)
    pc_gaps_add (gaps, (PcRange){ gap->start_ns, MAX (gap->start_ns, time_ns) }, gap->causes);
  gap->causes = 0;
}

static gboolean
is_asleep (const PcPtPower *self)
{
  return (self->sleep.flags & PC_SLEEP_ASLEEP) != 0;
}

/* CBR does not fall to zero in sleep, so sleep is cut out here. */
static void
update_frequency (PcPtPower *self, gint64 time_ns, guint32 thread)
{
  PcSeriesBuilder *points = &self->frequency;
  guint64 value = is_asleep (self) ? PC_VALUE_NONE : self->mhz;

  if (value != (points->length > 0 ? points->value[points->length - 1] : PC_VALUE_NONE))
    pc_series_builder_add (points, time_ns, value, thread);
}

static void
forget_last_state (PcPtPower *self)
{
  self->states.value[self->states.length - 1] = PC_VALUE_NONE;
}

/* Gives each of the sleep's spans what became known only at its end. `wake` may be NULL. */
static void
end_sleep (PcPtPower *self, const PcPtEvent *wake)
{
  PcSleep end = { 0 };

  if (wake != NULL)
    end = (PcSleep){
      .flags = PC_SLEEP_WOKE,
      .core_last_state = wake->pwrx.last_state,
      .core_deepest_state = wake->pwrx.deepest_state,
      .wake_reasons = wake->pwrx.wake_reasons,
    };
  if ((self->sleep.flags & PC_SLEEP_REQUESTED)
      && self->deepest_cstate < pc_cstate_from_hints (self->sleep.requested))
    end.flags |= PC_SLEEP_DEMOTED;

  if (is_asleep (self))
    for (gsize i = self->sleep_start; i < self->states.length; i++)
      self->states.value[i] |= pc_sleep_pack (end);
  self->sleep = (PcSleep){ 0 };
}

static void
enter_sleep (PcPtPower *self, const PcPtEvent *event, guint32 thread)
{
  guint cstate = pc_cstate_from_hints (event->pwre.hints);
  PcSleep span;

  if (!is_asleep (self))
    {
      if (event->pwre.by_hardware)
        self->sleep = (PcSleep){ 0 };
      self->sleep.flags |= PC_SLEEP_ASLEEP;
      self->sleep_start = self->states.length;
      self->deepest_cstate = cstate;
    }
  else if (cstate == pc_cstate_from_hints (self->sleep.granted))
    return;

  self->sleep.granted = event->pwre.hints;
  self->deepest_cstate = MAX (self->deepest_cstate, cstate);
  self->seen_cstates |= 1u << cstate;

  span = self->sleep;
  span.flags |= self->sleep_start == self->states.length ? PC_SLEEP_FIRST : 0;
  span.flags |= event->pwre.by_hardware ? PC_SLEEP_BY_HARDWARE : 0;
  pc_series_builder_add (&self->states, event->time_ns, cstate | pc_sleep_pack (span), thread);
}

static void
wake (PcPtPower *self, const PcPtEvent *event, guint32 thread)
{
  gboolean was_asleep = is_asleep (self);

  /* Tracing began within a sleep, in a state that it does not name. */
  if (!was_asleep && self->assumes_running)
    {
      PcSeriesBuilder *frequency = &self->frequency;
      gint64 since_ns = self->states.time_ns[self->states.length - 1];

      forget_last_state (self);
      for (gsize i = frequency->length; i > 0 && frequency->time_ns[i - 1] >= since_ns; i--)
        frequency->value[i - 1] = PC_VALUE_NONE;
    }

  end_sleep (self, event);
  if (was_asleep || self->assumes_running)
    pc_series_builder_add (&self->states, event->time_ns, 0, thread);
}

/* An instruction ran. If the CPU seems asleep, a PWRX is missing and nobody knows when it woke. */
static void
confirm_running (PcPtPower *self, gint64 time_ns, guint32 thread)
{
  self->assumes_running = FALSE;
  if (!is_asleep (self))
    return;
  end_sleep (self, NULL);
  forget_last_state (self);
  pc_series_builder_add (&self->states, time_ns, PC_STATE_CONTINUED, thread);
}

static void
stop (PcPtPower *self, const PcPtEvent *event, guint32 thread)
{
  open_gap (&self->gap, event->time_ns, event->causes);
  open_gap (&self->frequency_gap, event->time_ns, event->causes);
  end_sleep (self, NULL);
  if (self->tracing)
    pc_series_builder_add (&self->states, event->time_ns, PC_VALUE_NONE, thread);
  self->tracing = FALSE;
  self->mhz = PC_VALUE_NONE;
}

void
pc_pt_power_add (PcPtPower *self, const PcPtEvent *event, guint32 thread)
{
  switch (event->kind)
    {
    case PC_PT_RESUME:
      close_gap (&self->gap, event->time_ns, self->gaps);
      pc_series_builder_add (&self->states, event->time_ns, PC_STATE_CONTINUED, thread);
      self->seen_cstates |= 1;
      self->tracing = TRUE;
      self->assumes_running = TRUE;
      break;
    case PC_PT_BREAK:
      stop (self, event, thread);
      break;
    case PC_PT_CBR:
      close_gap (&self->frequency_gap, event->time_ns, self->frequency_gaps);
      self->mhz = event->cbr.mhz != 0 ? event->cbr.mhz : PC_VALUE_NONE;
      break;
    case PC_PT_MWAIT:
      confirm_running (self, event->time_ns, thread);
      self->sleep = (PcSleep){ PC_SLEEP_REQUESTED, .requested = event->mwait.hints };
      break;
    case PC_PT_PWRE:
      if (pc_cstate_from_hints (event->pwre.hints) != 0)
        enter_sleep (self, event, thread);
      self->assumes_running = FALSE;
      break;
    case PC_PT_PWRX:
      wake (self, event, thread);
      self->assumes_running = FALSE;
      break;
    case PC_PT_PTWRITE:
    case PC_PT_TRANSACTION:
      confirm_running (self, event->time_ns, thread);
      self->sleep = (PcSleep){ 0 };
      break;
    default:
      return;
    }
  update_frequency (self, event->time_ns, thread);
}

void
pc_pt_power_finish (PcPtPower *self, gint64 end_ns)
{
  close_gap (&self->gap, end_ns, self->gaps);
  close_gap (&self->frequency_gap, end_ns, self->frequency_gaps);
}
