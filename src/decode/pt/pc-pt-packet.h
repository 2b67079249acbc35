/* Where Intel PT packets begin and end, and what kind each is. */

#pragma once

#include "format/pc-bytes.h"

G_BEGIN_DECLS

/* No packet is longer than a PSB. */
#define PC_PT_PSB_SIZE 16
#define PC_PT_MTC_OPCODE 0x59

typedef enum
{
  PC_PT_PACKET_BAD,
  PC_PT_PACKET_CUT, /* more bytes are needed */
  PC_PT_PACKET_PAD,
  PC_PT_PACKET_TNT,
  PC_PT_PACKET_TIP,
  PC_PT_PACKET_TIP_PGE,
  PC_PT_PACKET_TIP_PGD,
  PC_PT_PACKET_FUP,
  PC_PT_PACKET_TSC,
  PC_PT_PACKET_TMA,
  PC_PT_PACKET_MTC,
  PC_PT_PACKET_CYC,
  PC_PT_PACKET_CBR,
  PC_PT_PACKET_MODE_EXEC,
  PC_PT_PACKET_MODE_TSX,
  PC_PT_PACKET_PSB,
  PC_PT_PACKET_PSBEND,
  PC_PT_PACKET_OVF,
  PC_PT_PACKET_STOP,
  PC_PT_PACKET_PIP,
  PC_PT_PACKET_VMCS,
  PC_PT_PACKET_MNT,
  PC_PT_PACKET_PTW,
  PC_PT_PACKET_MWAIT,
  PC_PT_PACKET_PWRE,
  PC_PT_PACKET_EXSTOP,
  PC_PT_PACKET_PWRX,
  PC_PT_PACKET_BBP,
  PC_PT_PACKET_BIP,
  PC_PT_PACKET_BEP,
  PC_PT_PACKET_CFE,
  PC_PT_PACKET_EVD,
  PC_PT_PACKET_TRIG,
} PcPtPacketType;

typedef struct
{
  guint8 type; /* PcPtPacketType */
  guint8 size; /* meaningless for BAD and CUT */
} PcPtPacket;

/* `size` is at least 1. `item_size` is that of a BIP inside a PEBS block and 0 outside one; a whole
 * packet updates it. */
PcPtPacket pc_pt_packet_read (const guint8 *bytes, gsize size, guint *item_size);

/* The first whole PSB, or NULL. */
const guint8 *pc_pt_packet_find_psb (const guint8 *bytes, gsize size);

/* A payload of up to 8 bytes. */
static inline guint64
pc_pt_packet_load (const guint8 *bytes, guint size)
{
  guint64 value = 0;

  while (size-- > 0)
    value = value << 8 | bytes[size];
  return value;
}

/* The size of the CYC packet at `bytes`: more than `size` if it is cut, and 0 if it is bad. */
static inline guint
pc_pt_packet_read_cyc (const guint8 *bytes, gsize size, guint64 *cycles)
{
  gboolean more = bytes[0] & 4;
  guint length = 1;

  *cycles = bytes[0] >> 3;
  for (guint shift = 5; more; shift += 7, length++)
    {
      if (shift >= 64)
        return 0;
      if (length == size)
        return length + 1;
      *cycles |= (guint64) (bytes[length] >> 1) << shift;
      more = bytes[length] & 1;
    }
  return length;
}

/* The last IP after a packet of that form (its first byte >> 5). `payload` may hold surplus bytes.
 * Form 0 has no address and changes nothing. Free of branches, because forms vary at random. */
static inline guint64
pc_pt_packet_update_ip (guint64 last_ip, guint form, guint64 payload)
{
  static const guint64 replaced[8] = { 0, 0xffff,     0xffffffff, G_MAXUINT64, 0xffffffffffff,
                                       0, G_MAXUINT64 };
  static const guint8 extension[8] = { [3] = 16 };

  payload = (gint64) (payload << extension[form]) >> extension[form];
  return last_ip ^ ((last_ip ^ payload) & replaced[form]);
}

G_END_DECLS
