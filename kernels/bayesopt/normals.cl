// Normal numbers from 32-bit words. They take only operations that IEEE 754 rounds exactly, so all
// devices get the same bits. The layout is in docs/expected-improvement.md.
#define SUPPLIED 0
#define SOBOL 1
#define PHILOX 2

// Of a positive normal number: x = 2^e f with f near 1, and log f = 2 atanh((f - 1) / (f + 1)).
INLINE reals logarithm(reals x) {
#if IN_DOUBLE
  const WIDE(long) exponent = (WIDE(as_long)(x) - as_long(M_SQRT1_2)) >> 52;
  const reals f = WIDE(as_double)(WIDE(as_long)(x) - exponent * (1L << 52));
#else
  const WIDE(int) exponent = (WIDE(as_int)(x) - as_int(M_SQRT1_2_F)) >> 23;
  const reals f = WIDE(as_float)(WIDE(as_int)(x) - exponent * (1 << 23));
#endif
  const reals s = (f - 1) / (f + 1);
  const reals square = s * s;
  const int last = IN_DOUBLE ? 17 : 9;
  // Two short chains rather than a long one.
  reals even = (real)2 / last, odd = (real)2 / (last + 2);
#pragma unroll
  for (int power = last - 4; power > 0; power -= 4) {
    even = fma(even, square * square, (reals)((real)2 / power));
    odd = fma(odd, square * square, (reals)((real)2 / (power + 2)));
  }
  const reals series = fma(odd, square, even);
  return fma(TO_REALS(WIDE(convert_int)(exponent)), (reals)(real)0.6931471805599453, s * series);
}

// The quantile of u = (word + 1/2) / 2^32 is x times a function of w = -log(1 - x^2), where
// x = 2u - 1. This minimax ratio is within 2e-12 of that function, far closer than the words lie.
INLINE reals normal_of(words word) {
  const real above[] = {9.611869390270835e-10,  1.0847204847646834e-07, 2.058882442869542e-06,
                        3.2709223934795174e-05, 0.0004094764721296707,  0.0039509143643959395,
                        0.02894711269645996,    0.1573895809470001,     0.6034507617088277,
                        1.2533141373177834};
  const real below[] = {2.0735612000462996e-11, 9.649054100712236e-09,
                        3.9968788557450307e-07, 5.685497313071994e-06,
                        9.36236444445856e-05,   0.000943479776553802,
                        0.008460699995614196,   0.055033369171941716,
                        0.21968465830360365,    1.0};
  const WIDE(int) bits = WIDE(as_int)(word);
  const reals x = fma(TO_REALS(bits ^ INT_MIN), (reals)0x1p-31f, (reals)0x1p-32f);
  // 1 - |x|, with the digits that a float x would have lost.
  const reals rest = fma(TO_REALS(bits ^ bits >> 31), (reals)0x1p-31f, (reals)0x1p-32f);
  const reals w = -logarithm(rest * (2 - rest));
  reals numerator = above[0], denominator = below[0];
#pragma unroll
  for (uint term = 1; term < 10; ++term) {
    numerator = fma(numerator, w, (reals)above[term]);
    denominator = fma(denominator, w, (reals)below[term]);
  }
  return x * numerator / denominator;
}

// A row of the table of bayesopt::sobol_table, for the scrambles of a packet of samples.
INLINE words sobol_row(const __global uint* table, uint m, uint row, uint j, uint sample) {
  return LOAD(table + (row * m + j) * SCRAMBLES + (WIDTH == 1 ? sample % SCRAMBLES : 0));
}

INLINE words sobol_coordinate(const __global uint* table, uint m, uint j, uint sample) {
  const uint point = sample / SCRAMBLES;
  words coordinate = sobol_row(table, m, 0, j, sample);
  for (uint gray = point ^ point >> 1; gray != 0; gray &= gray - 1) {
    coordinate ^= sobol_row(table, m, 32 - clz(gray & -gray), j, sample);
  }
  return coordinate;
}

// The words of coordinates 4 block to 4 block + 3.
INLINE void philox_coordinates(words* four, ulong seed, uint block, uint sample) {
  four[0] = block;
  four[1] = sample + LANES(uint);
  four[2] = four[3] = 0;
  WIDE(philox_uint)(four, (uint2)((uint)seed, (uint)(seed >> 32)));
}
