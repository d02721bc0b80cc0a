// An integer power by squaring, which wraps. `fits` tells whether it is the true one.
INLINE $S whole_power_$S$N($S base, $S exponent, bool* fits) {
  const bool is_negative = base < 0 && (exponent & 1) != 0;
  ulong factor = abs(base), power = 1, spilled = 0;
  for (ulong rest = exponent; rest != 0; rest >>= 1) {
    if ((rest & 1) != 0) {
      spilled |= mul_hi(power, factor);
      power *= factor;
    }
    if (rest > 1) spilled |= mul_hi(factor, factor);
    factor *= factor;
  }
  const ulong largest = ($S)-1 < 0 ? (ulong)LONG_MAX + is_negative : ULONG_MAX;
  *fits = spilled == 0 && power <= largest && (exponent >= 0 || base != 0);
  return as_$S(is_negative ? -power : power);
}

INLINE $S$N power_$S$N($S$N base, $S$N exponent) {
  bool fits;
#pragma unroll
  for (uint lane = 0; lane < $W; ++lane) {
    LANE($S, base, lane) = whole_power_$S$N(LANE($S, base, lane), LANE($S, exponent, lane), &fits);
  }
  return base;
}

// Records a power among `count` lanes that is no integer of this type.
INLINE void check_power_$S$N(__global fault_t* fault, $S$N base, $S$N exponent, uint count) {
#pragma unroll
  for (uint lane = 0; lane < $W; ++lane) {
    bool fits;
    whole_power_$S$N(LANE($S, base, lane), LANE($S, exponent, lane), &fits);
    if (lane >= count || fits) continue;
    record_fault(fault, BAD_POWER, LANE($S, base, lane), LANE($S, exponent, lane));
  }
}
