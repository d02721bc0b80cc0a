// One block of random entries per lane, in the layout of docs/random.md: four uints or two ulongs.
typedef struct {
  $S$N entry[16 / sizeof($S)];
} random_block_$S$N_t;

INLINE random_block_$S$N_t random_block_$S$N(random_t key, ulong$N block, ulong$N row,
                                             ulong$N example) {
  ulong$N words[4] = {block, row, example + key.example, key.draw};
  philox_ulong$N(words, key.seed);
  random_block_$S$N_t result;
#pragma unroll
  for (uint n = 0; n < 16 / sizeof($S); ++n) {
    result.entry[n] = convert_$S$N(
        sizeof($S) == 4 ? words[n] : words[2 * n % 4] << 32 | (words[(2 * n + 1) % 4] & UINT_MAX));
  }
  return result;
}
