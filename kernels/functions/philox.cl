// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), in place.
INLINE void philox_uint$N(uint$N* words, uint2 key) {
#if GROUP_SIZE == 1
  // A CPU's widening multiplication leaves words in the low halves of 64-bit lanes with no shuffle.
  typedef ulong$N word_t;
#define TO_WORD convert_ulong$N
#else
  typedef uint$N word_t;
#define TO_WORD convert_uint$N
#endif
  word_t state[4] = {TO_WORD(words[0]), TO_WORD(words[1]), TO_WORD(words[2]), TO_WORD(words[3])};
#pragma unroll
  for (int round = 0; round < 10; ++round) {
    const ulong$N first = (convert_ulong$N(state[0]) & 0xffffffffUL) * 0xD2511F53UL;
    const ulong$N second = (convert_ulong$N(state[2]) & 0xffffffffUL) * 0xCD9E8D57UL;
    state[0] = TO_WORD(second >> 32) ^ state[1] ^ key.s0;
    state[1] = TO_WORD(second);
    state[2] = TO_WORD(first >> 32) ^ state[3] ^ key.s1;
    state[3] = TO_WORD(first);
    key += (uint2)(0x9E3779B9u, 0xBB67AE85u);
  }
#pragma unroll
  for (int word = 0; word < 4; ++word) words[word] = convert_uint$N(state[word]);
#undef TO_WORD
}
