// Stores the first `count` lanes of a mask, from bit `first` on and `stride` bits apart.
INLINE void scatter_bits_int$N(int$N mask, __global uint* words, long first, long stride,
                               uint count) {
  for (uint lane = 0; lane < min(count, $Wu); ++lane) {
    const long bit = first + lane * stride;
    if (LANE(int, mask, lane)) {
      atomic_or(words + (bit >> 5), 1u << (bit & 31));
    } else {
      atomic_and(words + (bit >> 5), ~(1u << (bit & 31)));
    }
  }
}
