// One block of random entries per lane, in the layout of docs/random.md: four uints or two ulongs.
INLINE void random_block_$S$N($S$N* entries, random_t key, ulong$N block, ulong$N row,
                              ulong$N example) {
  uint$N words[4] = {convert_uint$N(block), convert_uint$N(row),
                     convert_uint$N(example) + key.example, key.draw};
  philox_uint$N(words, key.seed);
#if $B == 32
#pragma unroll
  for (uint n = 0; n < 4; ++n) entries[n] = words[n];
#else
  entries[0] = upsample(words[0], words[1]);
  entries[1] = upsample(words[2], words[3]);
#endif
}
