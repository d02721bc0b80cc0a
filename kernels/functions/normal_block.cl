// One block of normal numbers per lane, by Box and Muller's transform of its pairs of entries.
#if $B == 32
#ifdef __NV_CL_C_VERSION
// NVIDIA's special function units. The native_ functions add steps for subnormal numbers, and
// promise no accuracy. Over all 2^32 radii, and all angles, the results are within 4e-6.
#define APPROXIMATE(function, number) asm(function ".approx.ftz.f32 %0, %0;" : "+f"(number))
INLINE void box_muller_float$N(float$N* pair, uint$N radius_bits, uint$N angle_bits) {
#pragma unroll
  for (uint lane = 0; lane < $W; ++lane) {
    float r = fma((float)LANE(uint, radius_bits, lane), 0x1p-32f, 0x1p-33f);
    const float f = r - 1;
    APPROXIMATE("lg2", r);
    // Near 1, the square root would magnify the logarithm's error; a series takes over.
    float radius = f > -0x1p-5f ? fma(fma(-0.68f, f, 1.0f), f, -2.0f) * f : -2 * M_LN2_F * r;
    APPROXIMATE("sqrt", radius);
    float cosine = LANE(int, angle_bits, lane) * (M_PI_F * 0x1p-31f), sine = cosine;
    APPROXIMATE("cos", cosine);
    APPROXIMATE("sin", sine);
    LANE(float, pair[0], lane) = radius * cosine;
    LANE(float, pair[1], lane) = radius * sine;
  }
}
#else
// The arguments are known to be tame, so short polynomials stand in for the built-in functions.
// They are least-squares fits at Chebyshev points, within 5e-8.
INLINE void box_muller_float$N(float$N* pair, uint$N radius_bits, uint$N angle_bits) {
  const uint$N r = as_uint$N(fma(convert_float$N(radius_bits), 0x1p-32f, 0x1p-33f));
  // r is 2^exponent (1 + f), with f within a third of 0.
  const uint$N exponent = (r - as_uint(2.0f / 3)) & 0xff800000;
  const float$N f = as_float$N(r - exponent) - 1;
  float$N series = fma(-0.280276396f, f, 0.30806311f);
  series = fma(fma(fma(series, f, -0.279981733f), f, 0.328255985f), f, -0.400217909f);
  series = fma(fma(fma(series, f, 0.500160536f), f, -0.666664105f), f, 0.999998643f);
  const float$N radius = sqrt(
      fma(convert_float$N(as_int$N(exponent)), -M_LN2_F * 0x1p-22f, fma(series, f, -2.0f) * f));

  // The angle is x quarter turns from the nearest half turn, which gives the sign.
  const float$N x = convert_float$N(as_int$N(angle_bits << 1)) * 0x1p-31f;
  const float$N signed_radius =
      as_float$N(as_uint$N(radius) ^ ((angle_bits + 0x40000000) & 0x80000000));
  const float$N xx = x * x;
  const float$N cosine = fma(fma(0.000858162543f, xx, -0.0208105714f), xx, 0.25365071f);
  const float$N sine = fma(fma(0.000151675118f, xx, -0.00467415067f), xx, 0.0796899226f);
  pair[0] = signed_radius * fma(fma(cosine, xx, -1.23369821f), xx, 0.999999953f);
  pair[1] = signed_radius * x * fma(fma(sine, xx, -0.64596376f), xx, 1.57079632f);
}
#endif

INLINE void normal_block_float$N(float$N* entries, random_t key, ulong$N block, ulong$N row,
                                 ulong$N example) {
  uint$N bits[4];
  random_block_uint$N(bits, key, block, row, example);
  box_muller_float$N(entries, bits[0], bits[1]);
  box_muller_float$N(entries + 2, bits[2], bits[3]);
}
#else
INLINE void normal_block_double$N(double$N* entries, random_t key, ulong$N block, ulong$N row,
                                  ulong$N example) {
  ulong$N bits[2];
  random_block_ulong$N(bits, key, block, row, example);
  const double$N radius = sqrt(-2 * log((convert_double$N(bits[0]) + 0.5) * 0x1p-64));
  const double$N half_turns = convert_double$N(bits[1]) * 0x1p-63;
  entries[0] = radius * cospi(half_turns);
  entries[1] = radius * sinpi(half_turns);
}
#endif
