// Weights are only compared and copied, which is done on their bits. So one kernel serves every
// type, whose `kind` is a sum of WIDE, SIGNED and FLOATING, and denormals stay distinct.
#define SIGN 0x8000000000000000ul

INLINE const __global uint* address_of(const __global uint* weights, uint kind, ulong entry) {
  return weights + (kind & WIDE ? 2 * entry : entry);
}

// A 32-bit weight is in the upper half.
INLINE ulong bits_at(const __global uint* weights, uint kind, uint entry) {
  return kind & WIDE ? ((const __global ulong*)weights)[entry] : (ulong)weights[entry] << 32;
}

// Stores -0 as +0, so that it does not matter which of two equal repeats is taken.
INLINE void store_bits(__global uint* weights, uint kind, uint entry, ulong bits) {
  if (kind & FLOATING && bits == SIGN) bits = 0;
  if (kind & WIDE) {
    ((__global ulong*)weights)[entry] = bits;
  } else {
    weights[entry] = bits >> 32;
  }
}

INLINE bool is_nan(ulong bits, uint kind) {
  const ulong infinite = (kind & WIDE ? 0x7fful : 0x7f8ul) << 52;
  return (bits & ~SIGN) > (kind & FLOATING ? infinite : SIGN);
}

// An unsigned number in the weights' order, equal for the two zeros.
INLINE ulong code_of(ulong bits, uint kind) {
  const ulong flipped = bits ^ (kind & (SIGNED | FLOATING) ? SIGN : 0);
  return kind & FLOATING && bits >= SIGN ? -bits : flipped;
}

// 32 bits that never contradict that order. Most 64-bit integers share their upper half, so they
// go by way of float.
INLINE uint rough_code_of(ulong bits, uint kind) {
  if ((kind & (WIDE | FLOATING)) != WIDE) return code_of(bits, kind) >> 32;
  const float rounded = kind & SIGNED ? (float)(long)bits : (float)bits;
  return code_of((ulong)as_uint(rounded) << 32, FLOATING) >> 32;
}
