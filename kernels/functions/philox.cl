// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), in place. The words sit in the low halves
// of 64-bit lanes, where a widening multiplication leaves them with no shuffle.
INLINE void philox_ulong$N(ulong$N* counter, uint2 key) {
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
