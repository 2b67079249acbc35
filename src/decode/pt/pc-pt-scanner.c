#include "config.h"

#include "decode/pt/pc-pt-scanner.h"

#include "decode/pt/pc-pt-skim.h"

/* A TSC packet may be this many ticks behind the time that MTC and CYC packets gave. */
#define TSC_SLIP 0x10000

/* Time */

/* PC_TIME_NONE if only damage explains that value. */
static gint64
convert_tsc (const PcPtScanner *self, guint64 tsc)
{
  guint64 time_ns = pc_pt_settings_tsc_to_ns (self->clock.settings, tsc);

  if (time_ns > PC_TIME_MAX
      || (self->sink.is_plausible != NULL
          && !self->sink.is_plausible (time_ns, self->sink.user_data)))
    return PC_TIME_NONE;
  return time_ns;
}

static gint64
read_time (PcPtScanner *self)
{
  guint64 tsc;

  if (!self->clock.has_tsc)
    return PC_TIME_NONE;

  tsc = pc_pt_clock_estimate (&self->clock);
  if (tsc != self->clock.now)
    {
      gint64 time_ns = convert_tsc (self, tsc);

      if (time_ns < self->now_ns)
        self->bad_time = TRUE;
      else
        {
          self->clock.now = tsc;
          self->now_ns = time_ns;
        }
    }
  return self->now_ns;
}

/* Events */

static void
emit (PcPtScanner *self, const PcPtEvent *event)
{
  self->emitted_ns = MAX (self->emitted_ns, event->time_ns);
  self->sink.emit (event, self->sink.user_data);
}

static void
resume (PcPtScanner *self, gint64 time_ns)
{
  if (!self->broken || time_ns == PC_TIME_NONE)
    return;
  self->broken = FALSE;
  emit (self, &(PcPtEvent){ time_ns, PC_PT_RESUME });
}

static void
emit_listed (PcPtScanner *self, const PcPtEvent *event)
{
  resume (self, event->time_ns);
  emit (self, event);
}

static void
emit_break (PcPtScanner *self, PcGapCauses causes)
{
  read_time (self);
  emit (self, &(PcPtEvent){ self->now_ns, PC_PT_BREAK, .causes = causes });
  self->broken = TRUE;
  self->asleep = FALSE;
  self->halted = FALSE;
}

static void
emit_cbr (PcPtScanner *self, guint8 ratio, gint64 time_ns)
{
  const PcPtSettings *settings = self->clock.settings;
  PcPtEvent event = { time_ns, PC_PT_CBR, ratio == self->last_ratio ? PC_PT_REPEATED : 0 };

  event.cbr.ratio = ratio;
  event.cbr.mhz = pc_pt_settings_ratio_to_mhz (settings, ratio);
  event.cbr.percent = pc_pt_settings_ratio_to_percent (settings, ratio);
  event.cbr.has_percent = settings->max_non_turbo_ratio != 0;
  self->last_ratio = ratio;
  emit_listed (self, &event);
}

/* Emits what was held back: a PSB+ is reported when it ends, and some events with their FUP. */
static void
flush (PcPtScanner *self)
{
  if (self->has_pending)
    {
      self->has_pending = FALSE;
      emit_listed (self, &self->pending);
    }
  if (self->in_psb)
    {
      self->in_psb = FALSE;
      if (self->psb.time_ns == PC_TIME_NONE)
        self->psb.time_ns = read_time (self);
      else
        self->psb.time_ns = MAX (self->psb.time_ns, self->emitted_ns);
      emit_listed (self, &self->psb);
      if (self->psb_ratio >= 0)
        emit_cbr (self, self->psb_ratio, self->psb.time_ns);
    }
}

static void
add_event (PcPtScanner *self, PcPtEvent event)
{
  flush (self);
  event.time_ns = read_time (self);
  self->halted = event.kind == PC_PT_EXSTOP;
  self->overflowed = FALSE;
  if (event.kind != PC_PT_EXSTOP && event.kind != PC_PT_TRANSACTION)
    self->asleep = event.kind == PC_PT_PWRE;

  if (event.flags & PC_PT_IP_FLAG)
    {
      self->pending = event;
      self->has_pending = TRUE;
    }
  else
    emit_listed (self, &event);
}

static void
fail (PcPtScanner *self, PcPtError error)
{
  flush (self);
  pc_pt_scanner_report (self, error, PC_TIME_NONE);
  emit_break (self, PC_GAP_DAMAGED);
  self->synchronized = FALSE;
  self->bad_time = FALSE;
  pc_pt_clock_reset (&self->clock);
}

/* Packets */

static void
handle_tsc (PcPtScanner *self, guint64 payload)
{
  PcPtClock *clock = &self->clock;
  guint64 tsc;
  gint64 time_ns;
  gboolean behind;

  if (!clock->settings->has_time)
    return;
  if (!self->in_psb)
    flush (self);

  read_time (self);
  tsc = pc_pt_clock_widen_tsc (clock, payload);
  time_ns = convert_tsc (self, tsc);
  if (time_ns == PC_TIME_NONE)
    {
      self->in_psb = FALSE;
      self->bad_time = TRUE;
      return;
    }

  behind = tsc < clock->now && clock->now - tsc >= TSC_SLIP;
  if (behind && !self->tsc_behind)
    pc_pt_scanner_report (self, PC_PT_BAD_TIME, PC_TIME_NONE);
  self->tsc_behind = behind;

  /* The clocks stopped, and no event says why. A CPU that was tracing branches must have been
   * halted; otherwise tracing may have been off, as it is while a traced task does not run. */
  if (!self->asleep && !self->halted && !self->broken && pc_pt_clock_was_stopped (clock, tsc))
    emit_break (self, clock->settings->has_branches && !self->disabled ? 0 : PC_GAP_NOT_TRACED);
  self->halted = FALSE;

  pc_pt_clock_set_tsc (clock, tsc);
  self->now_ns = MAX (self->now_ns, time_ns);
  resume (self, self->now_ns);
  if (self->in_psb)
    self->psb.time_ns = time_ns;
}

static void
handle_cbr (PcPtScanner *self, guint8 ratio)
{
  gint64 time_ns = read_time (self);

  pc_pt_clock_set_ratio (&self->clock, ratio);
  if (self->in_psb)
    self->psb_ratio = ratio;
  else
    {
      flush (self);
      emit_cbr (self, ratio, time_ns);
    }
}

static void
handle_address (PcPtScanner *self, PcPtPacket packet, const guint8 *bytes)
{
  guint form = bytes[0] >> 5;

  self->last_ip =
      pc_pt_packet_update_ip (self->last_ip, form, pc_pt_packet_load (bytes + 1, packet.size - 1));
  self->overflowed = FALSE;
  if (packet.type == PC_PT_PACKET_TIP_PGE || packet.type == PC_PT_PACKET_TIP_PGD)
    self->disabled = packet.type == PC_PT_PACKET_TIP_PGD;
  if (!self->has_pending)
    return;

  if (packet.type == PC_PT_PACKET_FUP && form != 0)
    {
      self->pending.address = self->last_ip;
      self->pending.flags |= PC_PT_HAS_ADDRESS;
    }
  /* Before a TIP.PGE, MODE.TSX only tells the state in which tracing starts. */
  if (packet.type == PC_PT_PACKET_TIP_PGE && self->pending.kind == PC_PT_TRANSACTION)
    self->has_pending = FALSE;
  flush (self);
}

static void
handle_overflow (PcPtScanner *self)
{
  flush (self);
  pc_pt_scanner_report (self, PC_PT_OVERFLOW, PC_TIME_NONE);
  emit_break (self, PC_GAP_OVERFLOW);
  self->overflowed = TRUE;
  self->last_ip = 0;
}

static void
handle_psb (PcPtScanner *self)
{
  flush (self);
  self->in_psb = TRUE;
  self->psb = (PcPtEvent){ PC_TIME_NONE, PC_PT_PSB, .number = self->offset };
  self->psb_ratio = -1;
  self->last_ip = 0;
  self->overflowed = FALSE;
}

static void
handle_event_packet (PcPtScanner *self, PcPtPacket packet, const guint8 *bytes)
{
  PcPtEvent event = { 0 };

  switch (packet.type)
    {
    case PC_PT_PACKET_MWAIT:
      event.kind = PC_PT_MWAIT;
      event.mwait.hints = bytes[2];
      event.mwait.extensions = bytes[6] & 3;
      break;
    case PC_PT_PACKET_PWRE:
      event.kind = PC_PT_PWRE;
      event.pwre.by_hardware = bytes[2] >> 7;
      event.pwre.hints = bytes[3];
      break;
    case PC_PT_PACKET_EXSTOP:
      event.kind = PC_PT_EXSTOP;
      event.flags = bytes[1] & 0x80 ? PC_PT_IP_FLAG : 0;
      break;
    case PC_PT_PACKET_PWRX:
      event.kind = PC_PT_PWRX;
      event.pwrx.last_state = bytes[2] >> 4;
      event.pwrx.deepest_state = bytes[2] & 15;
      event.pwrx.wake_reasons = bytes[3] & 15;
      break;
    case PC_PT_PACKET_PTW:
      event.kind = PC_PT_PTWRITE;
      event.flags = (bytes[1] & 0x80 ? PC_PT_IP_FLAG : 0) | (packet.size == 10 ? PC_PT_WIDE : 0);
      event.number = pc_pt_packet_load (bytes + 2, packet.size - 2);
      break;
    default:
      /* In a PSB+ and right after an overflow, MODE.TSX only restates the state. */
      if (self->in_psb || self->overflowed)
        return;
      event.kind = PC_PT_TRANSACTION;
      event.flags = PC_PT_IP_FLAG;
      event.number = bytes[1] & 2 ? PC_PT_ABORT : bytes[1] & 1 ? PC_PT_BEGIN : PC_PT_COMMIT;
    }
  add_event (self, event);
}

static void
handle_packet (PcPtScanner *self, PcPtPacket packet, const guint8 *bytes)
{
  guint64 cycles;

  switch (packet.type)
    {
    case PC_PT_PACKET_PAD:
      return;
    case PC_PT_PACKET_CYC:
      pc_pt_packet_read_cyc (bytes, packet.size, &cycles);
      self->clock.counts.cycles += cycles;
      break;
    case PC_PT_PACKET_MTC:
      pc_pt_clock_add_mtc (&self->clock, bytes[1]);
      if (self->broken && self->clock.has_tma)
        resume (self, read_time (self));
      break;
    case PC_PT_PACKET_TSC:
      handle_tsc (self, pc_pt_packet_load (bytes + 1, 7));
      break;
    case PC_PT_PACKET_TMA:
      pc_pt_clock_set_tma (&self->clock, pc_load_u16 (bytes + 2, FALSE),
                           pc_load_u16 (bytes + 5, FALSE) & 0x1ff);
      break;
    case PC_PT_PACKET_CBR:
      handle_cbr (self, bytes[2]);
      break;
    case PC_PT_PACKET_TIP:
    case PC_PT_PACKET_TIP_PGE:
    case PC_PT_PACKET_TIP_PGD:
    case PC_PT_PACKET_FUP:
      handle_address (self, packet, bytes);
      break;
    case PC_PT_PACKET_MWAIT:
    case PC_PT_PACKET_PWRE:
    case PC_PT_PACKET_EXSTOP:
    case PC_PT_PACKET_PWRX:
    case PC_PT_PACKET_PTW:
    case PC_PT_PACKET_MODE_TSX:
      handle_event_packet (self, packet, bytes);
      break;
    case PC_PT_PACKET_PSB:
      handle_psb (self);
      break;
    case PC_PT_PACKET_OVF:
      handle_overflow (self);
      break;
    case PC_PT_PACKET_STOP:
      self->disabled = TRUE;
      break;
    case PC_PT_PACKET_PSBEND:
    case PC_PT_PACKET_TNT:
    case PC_PT_PACKET_BEP: /* a FUP after one of these is not the pending event's */
    case PC_PT_PACKET_CFE:
    case PC_PT_PACKET_TRIG:
      flush (self);
      self->overflowed = FALSE;
      break;
    default:
      break;
    }
  self->clock.after_cyc = packet.type == PC_PT_PACKET_CYC;
}

/* The stream */

static gboolean
can_skim (const PcPtScanner *self)
{
  return !self->has_pending && !self->in_psb && !self->overflowed && self->item_size == 0
         && !(self->broken && self->clock.has_tma);
}

/* Returns the number of bytes passed, which is 0 only if they end too early to tell. */
static gsize
step (PcPtScanner *self, const guint8 *bytes, gsize size)
{
  PcPtPacket packet;
  gsize n_skimmed;

  if (!self->synchronized)
    {
      const guint8 *psb = pc_pt_packet_find_psb (bytes, size);

      if (psb == NULL)
        return size - MIN (size, PC_PT_PSB_SIZE - 1);
      if (psb != bytes)
        return psb - bytes;
      self->synchronized = TRUE;
    }
  else if (can_skim (self)
           && (n_skimmed = pc_pt_skim (bytes, size, &self->clock, &self->last_ip)) != 0)
    return n_skimmed;

  packet = pc_pt_packet_read (bytes, size, &self->item_size);
  if (packet.type == PC_PT_PACKET_CUT)
    return 0;
  if (packet.type == PC_PT_PACKET_BAD)
    {
      fail (self, PC_PT_BAD_PACKET);
      return 1;
    }

  handle_packet (self, packet, bytes);
  if (self->bad_time)
    fail (self, PC_PT_BAD_TIME);
  return packet.size;
}

/* Leaves fewer than PC_PT_PSB_SIZE bytes. */
static gsize
consume (PcPtScanner *self, const guint8 *bytes, gsize size)
{
  gsize used = 0;
  gsize n_passed;

  while (used < size && (n_passed = step (self, bytes + used, size - used)) != 0)
    {
      used += n_passed;
      self->offset += n_passed;
    }
  return used;
}

void
pc_pt_scanner_init (PcPtScanner *self, const PcPtSettings *settings, PcPtSink sink)
{
  *self = (PcPtScanner){
    .sink = sink,
    .clock.settings = settings,
    .now_ns = PC_TIME_NONE,
    .emitted_ns = PC_TIME_NONE,
    .broken = TRUE,
    .last_ratio = -1,
  };
}

void
pc_pt_scanner_feed (PcPtScanner *self, const guint8 *bytes, gsize size)
{
  gsize used = 0;

  if (size == 0)
    return;

  if (self->n_carried != 0)
    {
      gsize n_added = MIN (size, sizeof self->carried - self->n_carried);
      gsize n_joined = self->n_carried + n_added;

      memcpy (self->carried + self->n_carried, bytes, n_added);
      used = consume (self, self->carried, n_joined);
      if (n_added == size)
        {
          self->n_carried = n_joined - used;
          memmove (self->carried, self->carried + used, self->n_carried);
          return;
        }
      used -= self->n_carried;
    }

  used += consume (self, bytes + used, size - used);
  self->n_carried = size - used;
  memcpy (self->carried, bytes + used, self->n_carried);
}

void
pc_pt_scanner_count_padding (PcPtScanner *self, gsize size)
{
  self->offset += size;
}

void
pc_pt_scanner_break (PcPtScanner *self, PcGapCauses causes)
{
  /* The next snapshot may hold the whole of a PSB+ that this one cut. */
  self->in_psb = FALSE;
  flush (self);
  emit_break (self, causes);

  self->offset += self->n_carried;
  self->n_carried = 0;
  self->synchronized = FALSE;
  self->bad_time = FALSE;
  pc_pt_clock_reset (&self->clock);
}

void
pc_pt_scanner_report (PcPtScanner *self, PcPtError error, gint64 time_ns)
{
  PcPtEvent event = { time_ns, PC_PT_ERROR, .number = error };

  if (time_ns == PC_TIME_NONE || !self->clock.settings->has_time)
    {
      read_time (self);
      event.time_ns = self->now_ns;
    }
  self->sink.emit (&event, self->sink.user_data);
}

void
pc_pt_scan (const PcPtSettings *settings, const guint8 *bytes, gsize size, PcPtSink sink)
{
  PcPtScanner scanner;

  pc_pt_scanner_init (&scanner, settings, sink);
  pc_pt_scanner_feed (&scanner, bytes, size);
  pc_pt_scanner_break (&scanner, 0);
}
