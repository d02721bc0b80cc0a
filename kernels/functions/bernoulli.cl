// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), in place. The words sit in the low halves
// of 64-bit lanes, where a widening multiplication leaves them with no shuffle.
INLINE void philox$N(ulong$N* counter, uint2 key) {
#pragma unroll
  for (int round = 0; round < 10; ++round) {
    const ulong$N first = (counter[0] & 0xffffffffUL) * 0xD2511F53UL;
    const ulong$N second = (counter[2] & 0xffffffffUL) * 0xCD9E8D57UL;
    counter[0] = second >> 32 ^ counter[1] ^ (ulong)key.s0;
    counter[1] = second;
    counter[2] = first >> 32 ^ counter[3] ^ (ulong)key.s1;
    counter[3] = first;
    key += (uint2)(0x9E3779B9u, 0xBB67AE85u);
  }
}

// One block of 128 mask bits per lane, in the layout of docs/masks.md. `mask` matches
// expr::bernoulli_parameters: seed (2 words), example, first plane, threshold, all ones if p is 1.
INLINE void bernoulli$N(uint8 mask, uint block, uint$N row, uint$N example, SHARED uint* words,
                        uint pitch) {
  uint$N keep[4] = {mask.s5, mask.s5, mask.s5, mask.s5};
  uint$N open[4] = {~0u, ~0u, ~0u, ~0u};
  for (uint threshold = mask.s4, plane = mask.s3; threshold != 0; ++plane) {
    ulong$N bits[4] = {block, convert_ulong$N(row), convert_ulong$N(example + mask.s2), plane};
    philox$N(bits, mask.s01);
    const uint threshold_bit = 0u - (threshold >> 31);
    uint$N undecided = 0;
#pragma unroll
    for (int word = 0; word < 4; ++word) {
      const uint$N differs = convert_uint$N(bits[word]) ^ threshold_bit;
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
      any_undecided |= ((uint*)&undecided)[lane];
    }
    if (any_undecided == 0) break;
  }
#pragma unroll
  for (int word = 0; word < 4; ++word) {
    $store_word;
  }
}
