/* Checks packet boundaries against Intel's libipt. */

#include "config.h"

#include "decode/pt/pc-pt-packet.h"

#ifdef HAVE_LIBIPT
#include <intel-pt.h>

#define STREAM_SIZE 20000

/* PC_PT_PACKET_BAD for what is left out of the comparison. */
static PcPtPacketType
convert_type (const struct pt_packet *packet)
{
  static const guint8 types[] = {
    [ppt_pad] = PC_PT_PACKET_PAD,         [ppt_psb] = PC_PT_PACKET_PSB,
    [ppt_psbend] = PC_PT_PACKET_PSBEND,   [ppt_fup] = PC_PT_PACKET_FUP,
    [ppt_tip] = PC_PT_PACKET_TIP,         [ppt_tip_pge] = PC_PT_PACKET_TIP_PGE,
    [ppt_tip_pgd] = PC_PT_PACKET_TIP_PGD, [ppt_tnt_8] = PC_PT_PACKET_TNT,
    [ppt_tnt_64] = PC_PT_PACKET_TNT,      [ppt_pip] = PC_PT_PACKET_PIP,
    [ppt_vmcs] = PC_PT_PACKET_VMCS,       [ppt_cbr] = PC_PT_PACKET_CBR,
    [ppt_tsc] = PC_PT_PACKET_TSC,         [ppt_tma] = PC_PT_PACKET_TMA,
    [ppt_mtc] = PC_PT_PACKET_MTC,         [ppt_cyc] = PC_PT_PACKET_CYC,
    [ppt_stop] = PC_PT_PACKET_STOP,       [ppt_ovf] = PC_PT_PACKET_OVF,
    [ppt_mnt] = PC_PT_PACKET_MNT,         [ppt_exstop] = PC_PT_PACKET_EXSTOP,
    [ppt_mwait] = PC_PT_PACKET_MWAIT,     [ppt_pwre] = PC_PT_PACKET_PWRE,
    [ppt_pwrx] = PC_PT_PACKET_PWRX,       [ppt_ptw] = PC_PT_PACKET_PTW,
  };

  if (packet->type == ppt_mode)
    return packet->payload.mode.leaf == pt_mol_tsx ? PC_PT_PACKET_MODE_TSX : PC_PT_PACKET_MODE_EXEC;
  return packet->type < G_N_ELEMENTS (types) ? types[packet->type] : PC_PT_PACKET_BAD;
}

/* Noise, in which the longer opcodes are frequent. */
static void
fill (guint8 *bytes, GRand *random)
{
  /* A TMA with its reserved bits clear, and the opcode of an MNT. */
  static const guint8 rare[] = { 0x02, 0x73, 0x34, 0x12, 0x00, 0x56, 0x01, 0x02, 0xc3, 0x88 };

  for (gsize i = 0; i < STREAM_SIZE; i++)
    bytes[i] = g_rand_int_range (random, 0, 4) == 0 ? 0x02 : g_rand_int (random);
  for (guint i = 0; i < 20; i++)
    {
      guint8 *psb = bytes + g_rand_int_range (random, 0, STREAM_SIZE - PC_PT_PSB_SIZE);

      for (guint j = 0; j < PC_PT_PSB_SIZE; j++)
        psb[j] = j % 2 ? 0x82 : 0x02;
      memcpy (bytes + g_rand_int_range (random, 0, STREAM_SIZE - sizeof rare), rare, sizeof rare);
    }
}

/* Packets that libipt 2.0 does not know, and those whose payload it checks. */
static gboolean
may_be_refused (PcPtPacketType type)
{
  return type >= PC_PT_PACKET_BBP || type == PC_PT_PACKET_TMA || type == PC_PT_PACKET_TNT
         || type == PC_PT_PACKET_CYC;
}

static void
compare_stream (guint8 *bytes, guint *n_agreed)
{
  struct pt_config config;
  struct pt_packet_decoder *decoder;

  pt_config_init (&config);
  config.begin = bytes;
  config.end = bytes + STREAM_SIZE;
  decoder = pt_pkt_alloc_decoder (&config);

  for (gsize at = 0; at < STREAM_SIZE - PC_PT_PSB_SIZE;)
    {
      guint item_size = 0;
      PcPtPacket ours = pc_pt_packet_read (bytes + at, STREAM_SIZE - at, &item_size);
      struct pt_packet theirs;

      g_assert_cmpint (pt_pkt_sync_set (decoder, at), ==, 0);
      if (pt_pkt_next (decoder, &theirs, sizeof theirs) < 0
          || convert_type (&theirs) == PC_PT_PACKET_BAD)
        {
          g_assert_true (ours.type == PC_PT_PACKET_BAD || may_be_refused (ours.type));
          at++;
          continue;
        }

      g_assert_cmpuint (ours.type, ==, convert_type (&theirs));
      g_assert_cmpuint (ours.size, ==, theirs.size);
      for (gsize size = 1; size < ours.size; size++)
        g_assert_cmpuint (pc_pt_packet_read (bytes + at, size, &item_size).type, ==,
                          PC_PT_PACKET_CUT);
      if (ours.type == PC_PT_PACKET_CYC)
        {
          guint64 cycles;

          pc_pt_packet_read_cyc (bytes + at, ours.size, &cycles);
          g_assert_cmphex (cycles, ==, theirs.payload.cyc.value);
        }
      n_agreed[ours.type]++;
      at += ours.size;
    }
  pt_pkt_free_decoder (decoder);
}

static void
test_boundaries (void)
{
  g_autofree guint8 *bytes = g_malloc (STREAM_SIZE);
  guint n_agreed[PC_PT_PACKET_BBP] = { 0 };

  for (guint32 seed = 0; seed < 100; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);

      fill (bytes, random);
      compare_stream (bytes, n_agreed);
    }
  for (PcPtPacketType type = PC_PT_PACKET_PAD; type < PC_PT_PACKET_BBP; type++)
    g_assert_cmpuint (n_agreed[type], >, 0);
}

#else

static void
test_boundaries (void)
{
  g_test_skip ("libipt is not installed");
}

#endif

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/pt/libipt/boundaries", test_boundaries);
  return g_test_run ();
}
