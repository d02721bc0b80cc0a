// A work-group finishes one set under a Gaussian process. It carries the slopes backwards through
// the factorisation and the posterior, so the factor's derivatives never exist.

// Solves transposed(L) x = b in place, for a vector whose entries are `stride` apart.
INLINE void solve(const __global real* moments, uint m, __global real* x, uint stride) {
  for (uint k = m; k-- > 0;) {
    real rest = x[k * stride];
    for (uint i = k + 1; i < m; ++i) rest = fma(-moments[FACTOR(m, i, k)], x[i * stride], rest);
    x[k * stride] = rest / moments[FACTOR(m, k, k)];
  }
}

KERNEL void statement(summary_t plan, const __global real* all_moments, __global real* all_sums,
                      __global real* value, layout_t value_layout, __global real* error,
                      layout_t error_layout, __global real* gradient, layout_t gradient_layout,
                      process_t process, const __global real* model, __global real* all_work) {
  const uint m = process.m, d = process.d, n = process.n;
  const uint q = plan.with_slopes ? process.q : 0;
  const ulong set = get_group_id(0);
  const __global real* moments = all_moments + set * MOMENTS(m);
  __global real* sums = all_sums + set * plan.parts * SUMS(m);
  summarise(plan, moments, sums, value ? &AT(value, set, 0) : value,
            error ? &AT(error, set, 0) : error);

  // G = -inverse(L') C inverse(L), where C mirrors the lower triangle of L' T, is twice the
  // derivative by the covariance. It takes that one's place.
  const __global real* slopes = sums + SLOPES;
  __global real* work = all_work + set * process.work_size;
  __global real* g = work + process.pairs;
  EACH(at, q > 0 ? m * m : 0) {
    const uint row = max(at / m, at % m), column = min(at / m, at % m);
    real sum = 0;
    for (uint k = row; k < m; ++k) {
      sum = fma(-moments[FACTOR(m, k, row)], slopes[FACTOR(m, k, column)], sum);
    }
    g[at] = sum;
  }
  PUBLISH();
  EACH(column, q > 0 ? m : 0) solve(moments, m, g + column, m);
  PUBLISH();
  EACH(row, q) solve(moments, m, g + row * m, 1);
  PUBLISH();

  // Minus the derivatives by the projected covariances, and then by the covariances themselves.
  __global real* mixed = work + process.cross;
  __global real* pulls = work + process.projected;
  EACH(task, q * (n / WIDTH)) {
    const uint i = task / (n / WIDTH), t = task % (n / WIDTH) * WIDTH;
    reals sum = slopes[i] * LOAD(model + process.whitened + t);
    for (uint j = 0; j < m; ++j) {
      sum = fma((reals)g[i * m + j], LOAD(work + process.projected + j * n + t), sum);
    }
    STORE(sum, mixed + i * n + t);
  }
  PUBLISH();
  multiply(model + process.inverse_transposed, false, n, mixed, q, pulls);
  PUBLISH();

  const __global real* points = work + process.points;
  EACH(at, q * d) {
    const uint i = at / d, c = at % d;
    const __global real* inputs = model + process.inputs + (ulong)c * n;
    reals from_data = 0;
#pragma unroll 8
    for (uint t = 0; t < n; t += WIDTH) {
      const reals pull = LOAD(pulls + i * n + t) * LOAD(work + process.cross_slopes + i * n + t);
      from_data = fma(pull, points[at] - LOAD(inputs + t), from_data);
    }
    real sum = total_of(from_data);
    for (uint j = 0; j < m; ++j) {
      const real push = g[i * m + j] * work[process.pair_slopes + i * m + j];
      sum = fma(-push, points[at] - points[j * d + c], sum);
    }
    const real inverse_scale = model[process.inverse_scales + c];
    AT(gradient, set, at) = sum * sums[0] * inverse_scale * inverse_scale;
  }
}
