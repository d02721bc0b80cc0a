// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), in place.
INLINE void philox_uint$N(uint$N* words, uint2 key) {
#if GROUP_SIZE == 1
  // A CPU's widening multiplication leaves words in the low halves of 64-bit lanes with no shuffle.
  typedef ulong$N word_t;
#define TO_WORD convert_ulong$N
#define LOW_PRODUCT(word, factor) (((word)&0xffffffffUL) * (factor))
#define HIGH_PRODUCT(word, factor) (LOW_PRODUCT(word, factor) >> 32)
#else
  // A GPU joins these in one instruction, but spends more on a 64-bit product.
  typedef uint$N word_t;
#define TO_WORD convert_uint$N
#define LOW_PRODUCT(word, factor) ((word) * (factor))
#define HIGH_PRODUCT(word, factor) mul_hi(word, (word_t)(factor))
#endif
  word_t state[4] = {TO_WORD(words[0]), TO_WORD(words[1]), TO_WORD(words[2]), TO_WORD(words[3])};
#pragma unroll
  for (int round = 0; round < 10; ++round) {
    const word_t first = state[0], second = state[2];
    state[0] = HIGH_PRODUCT(second, 0xCD9E8D57u) ^ state[1] ^ key.s0;
    state[1] = LOW_PRODUCT(second, 0xCD9E8D57u);
    state[2] = HIGH_PRODUCT(first, 0xD2511F53u) ^ state[3] ^ key.s1;
    state[3] = LOW_PRODUCT(first, 0xD2511F53u);
    key += (uint2)(0x9E3779B9u, 0xBB67AE85u);
  }
#pragma unroll
  for (int word = 0; word < 4; ++word) words[word] = convert_uint$N(state[word]);
#undef TO_WORD
#undef LOW_PRODUCT
#undef HIGH_PRODUCT
}
