// One block of 128 mask bits per lane, in the layout of docs/random.md.
INLINE void bernoulli$N(random_t mask, uint block, uint$N row, uint$N example, SHARED uint* words,
                        uint pitch) {
  uint$N keep[4] = {mask.keep_all, mask.keep_all, mask.keep_all, mask.keep_all};
  uint$N open[4] = {~0u, ~0u, ~0u, ~0u};
  for (uint threshold = mask.threshold, plane = mask.draw; threshold != 0; ++plane) {
    uint$N bits[4] = {block, row, example + mask.example, plane};
    philox_uint$N(bits, mask.seed);
    const uint threshold_bit = 0u - (threshold >> 31);
    uint$N undecided = 0;
#pragma unroll
    for (int word = 0; word < 4; ++word) {
      const uint$N differs = bits[word] ^ threshold_bit;
      keep[word] |= open[word] & differs & threshold_bit;
      open[word] &= ~differs;
      undecided |= open[word];
    }
    threshold <<= 1;
    if (threshold == 0) break;
    // Unlike any(), this has no branch per lane.
    uint any_undecided = 0;
#pragma unroll
    for (uint lane = 0; lane < sizeof undecided / 4; ++lane) {
      any_undecided |= LANE(uint, undecided, lane);
    }
    if (any_undecided == 0) break;
  }
#pragma unroll
  for (int word = 0; word < 4; ++word) {
    $store_word;
  }
}
