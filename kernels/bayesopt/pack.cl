// A work-group copies one set's moments from the caller's mean and factor.
KERNEL void statement(ulong m, const __global real* mean, layout_t mean_layout,
                      const __global real* factor, layout_t factor_layout, ulong best_bits,
                      __global real* all_moments, __global real* jitter, layout_t jitter_layout) {
  const ulong set = get_group_id(0);
  __global real* moments = all_moments + set * MOMENTS(m);
  EACH(k, m) moments[k] = REAL_OF(best_bits) - AT(mean, set, k);
  EACH(at, m * m) {
    if (at % m <= at / m) moments[FACTOR(m, at / m, at % m)] = AT(factor, set, at);
  }
  if (jitter && get_local_id(0) == 0) AT(jitter, set, 0) = 0;
}
