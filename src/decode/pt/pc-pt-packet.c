#include "config.h"

#include "decode/pt/pc-pt-packet.h"

#define EXTENDED_OPCODE 0x02
#define BIT(type) (G_GUINT64_CONSTANT (1) << PC_PT_PACKET_##type)

/* Any other packet closes a PEBS block. */
#define BLOCK_PACKETS                                                                              \
  (BIT (BIP) | BIT (PAD) | BIT (TSC) | BIT (TMA) | BIT (MTC) | BIT (CYC) | BIT (CBR) | BIT (MNT)   \
   | BIT (FUP) | BIT (EXSTOP) | BIT (PWRE) | BIT (PWRX))

static const guint8 psb[PC_PT_PSB_SIZE] = {
  0x02, 0x82, 0x02, 0x82, 0x02, 0x82, 0x02, 0x82, 0x02, 0x82, 0x02, 0x82, 0x02, 0x82, 0x02, 0x82,
};

/* By the byte after EXTENDED_OPCODE. */
static const PcPtPacket extended_packets[256] = {
  [0x03] = { PC_PT_PACKET_CBR, 4 },    [0x12] = { PC_PT_PACKET_PTW, 6 },
  [0x13] = { PC_PT_PACKET_CFE, 4 },    [0x22] = { PC_PT_PACKET_PWRE, 4 },
  [0x23] = { PC_PT_PACKET_PSBEND, 2 }, [0x32] = { PC_PT_PACKET_PTW, 10 },
  [0x33] = { PC_PT_PACKET_BEP, 2 },    [0x43] = { PC_PT_PACKET_PIP, 8 },
  [0x53] = { PC_PT_PACKET_EVD, 11 },   [0x62] = { PC_PT_PACKET_EXSTOP, 2 },
  [0x63] = { PC_PT_PACKET_BBP, 3 },    [0x73] = { PC_PT_PACKET_TMA, 7 },
  [0x82] = { PC_PT_PACKET_PSB, 16 },   [0x83] = { PC_PT_PACKET_STOP, 2 },
  [0x92] = { PC_PT_PACKET_PTW, 6 },    [0xa2] = { PC_PT_PACKET_PWRX, 7 },
  [0xa3] = { PC_PT_PACKET_TNT, 8 },    [0xb2] = { PC_PT_PACKET_PTW, 10 },
  [0xb3] = { PC_PT_PACKET_BEP, 2 },    [0xc2] = { PC_PT_PACKET_MWAIT, 10 },
  [0xc3] = { PC_PT_PACKET_MNT, 11 },   [0xc8] = { PC_PT_PACKET_VMCS, 7 },
  [0xe2] = { PC_PT_PACKET_EXSTOP, 2 }, [0xf3] = { PC_PT_PACKET_OVF, 2 },
};

static const PcPtPacket bad = { PC_PT_PACKET_BAD };
static const PcPtPacket cut = { PC_PT_PACKET_CUT };

static PcPtPacket
read_extended (const guint8 *bytes, gsize size)
{
  PcPtPacket packet;

  if (size < 2)
    return cut;
  packet = extended_packets[bytes[1]];
  if (packet.type == PC_PT_PACKET_PSB && memcmp (bytes, psb, MIN (size, sizeof psb)) != 0)
    return bad;
  if (packet.type == PC_PT_PACKET_MNT && size > 2 && bytes[2] != 0x88)
    return bad;
  return packet;
}

static PcPtPacket
read_address (PcPtPacketType type, guint8 first)
{
  static const guint8 sizes[8] = { 1, 3, 5, 7, 7, 0, 9, 0 };

  return sizes[first >> 5] != 0 ? (PcPtPacket){ type, sizes[first >> 5] } : bad;
}

/* Those whose first byte ends in binary 01. */
static PcPtPacket
read_short_opcode (const guint8 *bytes, gsize size)
{
  switch (bytes[0] & 0x1f)
    {
    case 0x0d:
      return read_address (PC_PT_PACKET_TIP, bytes[0]);
    case 0x11:
      return read_address (PC_PT_PACKET_TIP_PGE, bytes[0]);
    case 0x01:
      return read_address (PC_PT_PACKET_TIP_PGD, bytes[0]);
    case 0x1d:
      return read_address (PC_PT_PACKET_FUP, bytes[0]);
    default:
      break;
    }

  switch (bytes[0])
    {
    case 0x19:
      return (PcPtPacket){ PC_PT_PACKET_TSC, 8 };
    case PC_PT_MTC_OPCODE:
      return (PcPtPacket){ PC_PT_PACKET_MTC, 2 };
    case 0x99:
      if (size < 2)
        return cut;
      if (bytes[1] >> 5 > 1)
        return bad;
      return (PcPtPacket){ bytes[1] >> 5 ? PC_PT_PACKET_MODE_TSX : PC_PT_PACKET_MODE_EXEC, 2 };
    case 0xd9:
      return size < 2 ? cut : (PcPtPacket){ PC_PT_PACKET_TRIG, bytes[1] & 0x40 ? 5 : 3 };
    default:
      return bad;
    }
}

static PcPtPacket
classify (const guint8 *bytes, gsize size, guint item_size)
{
  guint64 cycles;
  guint cyc_size;

  if (bytes[0] == 0)
    return (PcPtPacket){ PC_PT_PACKET_PAD, 1 };
  if (bytes[0] == EXTENDED_OPCODE)
    return read_extended (bytes, size);
  if (item_size != 0 && (bytes[0] & 7) == 4)
    return (PcPtPacket){ PC_PT_PACKET_BIP, item_size };
  if ((bytes[0] & 1) == 0)
    return (PcPtPacket){ PC_PT_PACKET_TNT, 1 };
  if ((bytes[0] & 3) == 1)
    return read_short_opcode (bytes, size);

  cyc_size = pc_pt_packet_read_cyc (bytes, size, &cycles);
  return cyc_size != 0 ? (PcPtPacket){ PC_PT_PACKET_CYC, cyc_size } : bad;
}

PcPtPacket
pc_pt_packet_read (const guint8 *bytes, gsize size, guint *item_size)
{
  PcPtPacket packet = classify (bytes, size, *item_size);

  if (packet.type == PC_PT_PACKET_CUT || packet.size > size)
    return cut;
  if (packet.type == PC_PT_PACKET_BBP)
    *item_size = bytes[2] & 0x80 ? 5 : 9;
  else if (!(BLOCK_PACKETS >> packet.type & 1))
    *item_size = 0;
  return packet;
}

const guint8 *
pc_pt_packet_find_psb (const guint8 *bytes, gsize size)
{
  return memmem (bytes, size, psb, sizeof psb);
}
