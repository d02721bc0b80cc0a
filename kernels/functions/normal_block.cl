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
#ifdef __NV_CL_C_VERSION
// NVIDIA's division and square root branch for extreme arguments, and every block then loads the
// polynomials anew. For tame ones, a third-order step takes its 20-bit estimates to full precision.
#define ESTIMATE(function, packet)       \
  for (uint lane = 0; lane < $W; ++lane) \
  asm(function ".approx.ftz.f64 %0, %0;" : "+d"(LANE(double, packet, lane)))
INLINE double$N tame_quotient$N(double$N dividend, double$N divisor) {
  double$N inverse = divisor;
  ESTIMATE("rcp", inverse);
  const double$N quotient = dividend * inverse, error = fma(-divisor, inverse, 1.0);
  return fma(quotient, fma(error, error, error), quotient);
}
INLINE double$N tame_root$N(double$N square) {
  double$N inverse = square + DBL_MIN;  // The square may be 0.
  ESTIMATE("rsqrt", inverse);
  const double$N root = square * inverse, error = fma(-root, inverse, 1.0);
  return fma(root * error, fma(0.375, error, 0.5), root);
}
#undef ESTIMATE
#else
INLINE double$N tame_quotient$N(double$N dividend, double$N divisor) { return dividend / divisor; }
INLINE double$N tame_root$N(double$N square) { return sqrt(square); }
#endif

// As for float, with polynomials that interpolate at Chebyshev points, within 2e-17.
INLINE void box_muller_double$N(double$N* pair, ulong$N radius_bits, ulong$N angle_bits) {
  const ulong$N r = as_ulong$N(fma(convert_double$N(radius_bits), 0x1p-64, 0x1p-65));
  // r is 2^exponent m, and ln m is 2 atanh s, with s within 0.172 of 0.
  const ulong$N exponent = (r - as_ulong(M_SQRT1_2)) & 0xfff0000000000000;
  const double$N m = as_double$N(r - exponent), s = tame_quotient$N(m - 1, m + 1), ss = s * s;
  double$N series = fma(-0.2923868690702523, ss, -0.3066297447173147);
  series = fma(fma(series, ss, -0.3636579236696617), ss, -0.4444442207563318);
  series = fma(fma(series, ss, -0.5714285725314041), ss, -0.7999999999979638);
  series = fma(fma(series, ss, -1.333333333333334), ss, -4.0);
  const double$N radius =
      tame_root$N(fma(convert_double$N(as_long$N(exponent)), -M_LN2 * 0x1p-51, series * s));

  const double$N x = convert_double$N(as_long$N(angle_bits << 1)) * 0x1p-63, xx = x * x;
  const double$N signed_radius =
      as_double$N(as_ulong$N(radius) ^ ((angle_bits + (1UL << 62)) & 1UL << 63));
  double$N cosine = fma(6.357421055186384e-11, xx, -6.383231425980582e-09);
  cosine = fma(fma(cosine, xx, 4.710846319530923e-07), xx, -2.5202041040893937e-05);
  cosine = fma(fma(cosine, xx, 0.000919260274500616), xx, -0.02086348076331063);
  cosine = fma(fma(cosine, xx, 0.253669507901046), xx, -1.2337005501361697);
  double$N sine = fma(5.87297574479995e-12, xx, -6.684416831856085e-10);
  sine = fma(fma(sine, xx, 5.6921364280986254e-08), xx, -3.5988430204672576e-06);
  sine = fma(fma(sine, xx, 0.0001604411847130916), xx, -0.004681754135304255);
  sine = fma(fma(sine, xx, 0.07969262624616565), xx, -0.6459640975062462);
  pair[0] = signed_radius * fma(cosine, xx, 1.0);
  pair[1] = signed_radius * x * fma(sine, xx, M_PI_2);
}

INLINE void normal_block_double$N(double$N* entries, random_t key, ulong$N block, ulong$N row,
                                  ulong$N example) {
  ulong$N bits[2];
  random_block_ulong$N(bits, key, block, row, example);
  box_muller_double$N(entries, bits[0], bits[1]);
}
#endif
