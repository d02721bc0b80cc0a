// A work-group finishes one set, with the derivatives of the mean and the factor that the caller
// brought.
KERNEL void statement(summary_t plan, const __global real* all_moments, __global real* all_sums,
                      __global real* value, layout_t value_layout, __global real* error,
                      layout_t error_layout, __global real* gradient, layout_t gradient_layout,
                      ulong q, ulong d, const __global real* mean_slopes,
                      layout_t mean_slopes_layout, const __global real* factor_slopes,
                      layout_t factor_slopes_layout) {
  const uint m = plan.m;
  const ulong set = get_group_id(0);
  __global real* sums = all_sums + set * plan.parts * SUMS(m);
  summarise(plan, all_moments + set * MOMENTS(m), sums, value ? &AT(value, set, 0) : value,
            error ? &AT(error, set, 0) : error);

  const __global real* slopes = sums + SLOPES;
  EACH(at, plan.with_slopes ? q * d : 0) {
    real sum = slopes[at / d] * AT(mean_slopes, set, at);
    for (uint k = 0; k < m; ++k) {
      for (uint j = 0; j <= k; ++j) {
        sum =
            fma(AT(factor_slopes, set, ((ulong)at * m + k) * m + j), slopes[FACTOR(m, k, j)], sum);
      }
    }
    AT(gradient, set, at) = isfinite(sum) ? (0 - sum) * sums[0] : NAN;
  }
}
