// One block of random entries per lane, in the layout of docs/random.md: four uints or two ulongs.
INLINE void random_block_$S$N($S$N* entries, random_t key, ulong$N block, ulong$N row,
                              ulong$N example) {
  ulong$N words[4] = {block, row, example + key.example, key.draw};
  philox_ulong$N(words, key.seed);
#pragma unroll
  for (uint n = 0; n < 16 / sizeof($S); ++n) {
    entries[n] = convert_$S$N(
        sizeof($S) == 4 ? words[n] : words[2 * n % 4] << 32 | (words[(2 * n + 1) % 4] & UINT_MAX));
  }
}
