// Philox4x32-10 (Salmon, Moraes, Dror and Shaw, 2011), in place.
INLINE void philox_uint$N(uint$N* words, uint2 seed) {
#if GROUP_SIZE == 1
  // A CPU's widening multiplication leaves words in the low halves of 64-bit lanes with no shuffle.
  typedef ulong$N word_t;
  const uint parts = 1;
#define WORD(index) convert_ulong$N(words[index])
#define SET_WORD(index, word) words[index] = convert_uint$N(word)
#define LOW_PRODUCT(word, factor) (((word)&0xffffffffUL) * (factor))
#define HIGH_PRODUCT(word, factor) (LOW_PRODUCT(word, factor) >> 32)
#else
  // A GPU joins these in one instruction, lane by lane, but spends more on a 64-bit product.
  typedef uint word_t;
  const uint parts = sizeof *words / sizeof(uint);
#define WORD(index) LANE(uint, words[index], part)
#define SET_WORD(index, word) WORD(index) = word
#define LOW_PRODUCT(word, factor) ((word) * (factor))
#define HIGH_PRODUCT(word, factor) mul_hi(word, factor)
#endif
#pragma unroll
  for (uint part = 0; part < parts; ++part) {
    word_t state[4] = {WORD(0), WORD(1), WORD(2), WORD(3)};
    uint2 key = seed;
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
    for (int index = 0; index < 4; ++index) SET_WORD(index, state[index]);
  }
#undef WORD
#undef SET_WORD
#undef LOW_PRODUCT
#undef HIGH_PRODUCT
}
