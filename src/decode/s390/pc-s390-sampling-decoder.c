#include "config.h"

#include "decode/pc-decoder.h"

static gpointer
create (PcDecoding *decoding)
{
  return g_new0 (int, 1);
}

const PcDecoder pc_s390_sampling_decoder = { .create = create, .free = g_free };
