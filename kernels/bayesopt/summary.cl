// From a set's sums, or its closed form, to its value, its standard error and its slopes.

// Matches bayesopt::summary_plan.
typedef struct {
  ulong m, samples, parts, is_exact, is_logarithm, is_sobol, with_slopes, unit_bits;
} summary_t;

// Leaves the sums of all parts in the first one's place. Several work-items share each entry.
INLINE void collect(__global real* sums, uint pitch, uint count, uint parts) {
  const uint team = clamp(GROUP_SIZE / count, 1u, parts);
  for (uint round = 0; round < 2; ++round) {
    const uint members = round == 0 ? team : 1, terms = round == 0 ? parts : team;
    EACH(task, terms > members ? members * count : 0) {
      __global real* entry = sums + task % count;
      real sum = 0, lost = 0;  // Kahan's summation.
#pragma unroll 8
      for (uint part = task / count; part < terms; part += members) {
        const real term = entry[(ulong)part * pitch] - lost;
        const real next = sum + term;
        lost = (next - sum) - term;
        sum = next;
      }
      entry[task / count * pitch] = sum;
    }
    PUBLISH();
  }
}

INLINE real standard_error_of(summary_t plan, const __global real* sums, real mean, real centre) {
  if (plan.samples == 1) return INFINITY;
  if (!plan.is_sobol) {
    const real variance = sums[SQUARES] / plan.samples - (mean - centre) * (mean - centre);
    return sqrt((variance < 0 ? 0 : variance) / (plan.samples - 1));
  }
  const uint scrambles = min(plan.samples, (ulong)SCRAMBLES);
  // Scaled by the largest, so that the squares of tiny values do not underflow.
  real deviations[SCRAMBLES], largest = 0, squares = 0;
  for (uint n = 0; n < scrambles; ++n) {
    deviations[n] = sums[n] - mean * ((plan.samples + SCRAMBLES - 1 - n) / SCRAMBLES);
    largest = fmax(largest, fabs(deviations[n]));
  }
  for (uint n = 0; n < scrambles && largest > 0; ++n) {
    squares = fma(deviations[n] / largest, deviations[n] / largest, squares);
  }
  return largest / plan.samples * sqrt(squares * scrambles / (scrambles - 1));
}

// The value for one point, with P and T.
INLINE real closed_form(real gain, real factor, bool is_logarithm, __global real* slopes) {
  const real sigma = fabs(factor), u = gain == 0 ? 0 : gain / sigma;
  const real log_density = u * u / -2 - (real)0.9189385332046728;
  real density = exp(log_density), below = erfc(u * (real)-0.7071067811865476) / 2;
  real value = gain * below + sigma * density, log_value = log(value);
  if (u < -3) {
    // Those terms cancel here. Laplace's continued fraction gives Phi / phi = 1 / (c - u), and so
    // EI = sigma Phi c, with no difference in it.
    real c = 0;
    for (uint depth = 60; depth > 0; --depth) c = depth / (c - u);
    log_value = log(sigma) + log_density + log(c) - log(c - u);
    if (is_logarithm) density = sigma > 0 ? 1 : 0;  // Only its ratios to the other two count.
    below = density / (c - u);
    value = sigma * below * c;
  }
  const real scale = !is_logarithm ? 1 : value > 0 ? 1 / value : 0;
  slopes[0] = below * scale;
  slopes[1] = (factor < 0 ? density : -density) * scale;
  return is_logarithm ? log_value : value;
}

// Writes the value and its error. Afterwards the slopes at sums + SLOPES, times sums[0], are P and
// T of that value. A moment that is not finite makes all of them NaN.
INLINE void summarise(summary_t plan, const __global real* moments, __global real* sums,
                      __global real* value, __global real* error) {
  const uint m = plan.m;
  collect(sums, SUMS(m), plan.with_slopes ? SUMS(m) : SLOPES, plan.parts);
  if (get_local_id(0) == 0) {
    real poison = 0, result, spread = 0, scale = 1;
#pragma unroll 4
    for (uint n = 0; n < MOMENTS(m); ++n) poison += moments[n] * 0;
    if (plan.is_exact) {
      result = closed_form(moments[0], moments[1], plan.is_logarithm, sums + SLOPES);
    } else {
      const real unit = REAL_OF(plan.unit_bits);
      real total = 0, centre = 0;
      for (uint n = 0; n < SCRAMBLES; ++n) total += sums[n];
      for (uint k = 0; k < m; ++k) centre = fmax(centre, moments[k]);
      poison += total * 0;
      const real mean = total / plan.samples;
      spread = standard_error_of(plan, sums, mean, centre / unit) / (plan.is_logarithm ? mean : 1);
      result = plan.is_logarithm ? log(mean) + log(unit) : mean;
      scale = 1 / (plan.is_logarithm ? total : plan.samples);
    }
    if (value) *value = result + poison;
    if (error) *error = spread + poison;
    sums[0] = scale + poison;
  }
  PUBLISH();
}
