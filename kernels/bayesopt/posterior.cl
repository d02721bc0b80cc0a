// A work-group works out one set's moments under a Gaussian process.

// Factors the covariance plus jitter. All work-items compute each pivot, so they agree on whether
// it was large enough.
INLINE bool factorise(const __global real* covariances, uint m, real jitter, real least_pivot,
                      __global real* moments) {
  bool is_sound = true;
  for (uint j = 0; j < m; ++j) {
    const __global real* pivot_row = moments + FACTOR(m, j, 0);
    real pivot = covariances[j * m + j] + jitter;
    for (uint i = 0; i < j; ++i) pivot = fma(-pivot_row[i], pivot_row[i], pivot);
    is_sound &= pivot > least_pivot;
    const real diagonal = pivot > least_pivot ? sqrt(pivot) : NAN;
    EACH(below, m - j) {
      __global real* row = moments + FACTOR(m, j + below, 0);
      real entry = covariances[(j + below) * m + j];
      for (uint i = 0; i < j; ++i) entry = fma(-row[i], pivot_row[i], entry);
      row[j] = below == 0 ? diagonal : entry / diagonal;
    }
    PUBLISH();
  }
  return is_sound;
}

KERNEL void statement(process_t process, const __global real* model,
                      const __global real* candidates, layout_t candidates_layout,
                      const __global real* pending, layout_t pending_layout, ulong best_bits,
                      ulong first_jitter_bits, ulong jitters, __global real* all_work,
                      __global real* all_moments, __global real* jitter, layout_t jitter_layout) {
  const uint q = process.q, m = process.m, d = process.d, n = process.n;
  const ulong set = get_group_id(0);
  const __global real* inverse_scales = model + process.inverse_scales;
  __global real* work = all_work + set * process.work_size;
  __global real* points = work + process.points;
  __global real* projected = work + process.projected;
  __global real* moments = all_moments + set * MOMENTS(m);

  EACH(at, m * d) {
    points[at] = at < q * d ? AT(candidates, set, at) : AT(pending, at / d - q, at % d);
  }
  PUBLISH();

  // A point's covariances with the training points, and then with the set's own.
  const uint packets = n / WIDTH + (m + WIDTH - 1) / WIDTH;
  EACH(task, m * packets) {
    const uint k = task / packets, t = task % packets * WIDTH;
    reals squared = 0, slope;
    for (uint c = 0; c < d; ++c) {
      reals other;
      if (t < n) {
        other = LOAD(model + process.inputs + (ulong)c * n + t);
      } else {
        for (uint lane = 0; lane < WIDTH; ++lane) {
          LANE(real, other, lane) = points[min(t - n + lane, m - 1) * d + c];
        }
      }
      const reals difference = (points[k * d + c] - other) * inverse_scales[c];
      squared = fma(difference, difference, squared);
    }
    reals value = covariance(process, squared, &slope);
    if (t < n) {
      STORE(value, work + process.cross + k * n + t);
      if (k < q) STORE(slope, work + process.cross_slopes + k * n + t);
    } else {
      for (uint lane = 0; lane < min(WIDTH, m - (t - n)); ++lane) {
        work[process.pairs + k * m + t - n + lane] = LANE(real, value, lane);
        work[process.pair_slopes + k * m + t - n + lane] = LANE(real, slope, lane);
      }
    }
  }
  PUBLISH();

  multiply(model + process.inverse, true, n, work + process.cross, m, projected);
  PUBLISH();

  EACH(task, m * (m + 1)) {
    const uint k = task / (m + 1), j = task % (m + 1);
    if (j > k + 1) continue;
    const real product =
        inner_product(projected + k * n, j <= k ? projected + j * n : model + process.whitened, n);
    if (j <= k) {
      work[process.pairs + k * m + j] -= product;
    } else {
      moments[k] = REAL_OF(best_bits) - product;
    }
  }
  PUBLISH();

  const real first_jitter = REAL_OF(first_jitter_bits);
  real added = 0;
  bool is_sound = false;
  for (uint attempt = 0; attempt <= jitters && !is_sound; ++attempt) {
    if (attempt > 0) added = fmax(first_jitter, 10 * added);
    is_sound = factorise(work + process.pairs, m, added, first_jitter / 4, moments);
  }
  if (jitter && get_local_id(0) == 0) AT(jitter, set, 0) = is_sound ? added : NAN;
}
