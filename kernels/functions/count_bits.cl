// CPU drivers count a vector's lanes one by one, which is slower than adding up all their bits.
INLINE uint$N count_bits_uint$N(uint$N bits) {
#if GROUP_SIZE == 1
  bits -= bits >> 1 & 0x55555555u;
  bits = (bits & 0x33333333u) + (bits >> 2 & 0x33333333u);
  return ((bits + (bits >> 4)) & 0x0f0f0f0fu) * 0x01010101u >> 24;
#else
  return popcount(bits);
#endif
}
