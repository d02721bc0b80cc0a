// Stores the bits that `inside` selects, `shift` bits further on. Other work-items may be writing
// the rest of the same words.
INLINE void merge_word(__global uint* words, uint shift, uint bits, uint inside) {
  ulong cleared = (ulong)(inside & ~bits) << shift;
  ulong set = (ulong)(inside & bits) << shift;
  for (; (cleared | set) != 0; ++words, cleared >>= 32, set >>= 32) {
    if ((uint)cleared != 0) atomic_and(words, ~(uint)cleared);
    if ((uint)set != 0) atomic_or(words, (uint)set);
  }
}
