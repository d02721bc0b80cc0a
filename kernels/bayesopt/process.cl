// A Gaussian process in memory, and what a work-group keeps about its set of points.

// Matches bayesopt::process_layout. The training points are padded to n, with weights of zero.
typedef struct {
  ulong q, m, d, n, is_matern, signal_bits;
  ulong inverse_scales, whitened, inputs, inverse, inverse_transposed;
  ulong points, pairs, pair_slopes, cross, cross_slopes, projected, work_size;
} process_t;

// The covariance at a squared scaled distance. Its derivative by a scaled coordinate of the first
// point is -slope times the points' difference in that.
INLINE reals covariance(process_t process, reals squared, reals* slope) {
  const reals s = sqrt(5 * squared);
  const reals decay = REAL_OF(process.signal_bits) * exp(process.is_matern ? -s : squared / -2);
  *slope = process.is_matern ? (real)5 / 3 * (1 + s) * decay : decay;
  return process.is_matern ? (1 + s + (real)5 / 3 * squared) * decay : decay;
}

INLINE real inner_product(const __global real* a, const __global real* b, uint n) {
  reals sum = 0;
#pragma unroll 8
  for (uint t = 0; t < n; t += WIDTH) sum = fma(LOAD(a + t), LOAD(b + t), sum);
  return total_of(sum);
}

// Multiplies each of `count` vectors of size n by a triangular matrix, which is stored in panels of
// 8 rows, each by columns. A work-item takes four vectors, which share its loads of the matrix.
INLINE void multiply(const __global real* matrix, bool is_lower, uint n, const __global real* from,
                     uint count, __global real* to) {
  EACH(task, (count + 3) / 4 * (n / WIDTH)) {
    const uint first = task / (n / WIDTH) * 4;
    const uint t = task % (n / WIDTH) * WIDTH;
    // Neighbouring work-items start together, so that their loads stay adjacent.
    const uint begin = is_lower ? 0 : t & -(WIDTH == 1 ? 32 : WIDTH);
    const uint end = is_lower ? t + WIDTH : n;
    const __global real* panel = matrix + (ulong)(t / 8 * 8) * n + t % 8;
    const __global real* vectors[4];
#pragma unroll
    for (uint v = 0; v < 4; ++v) vectors[v] = from + (ulong)min(first + v, count - 1) * n;
    // A CPU needs twice as many sums in flight to keep its multipliers busy.
    enum { chains = WIDTH == 1 ? 1 : 2 };
    reals sums[4][2] = {0};
#pragma unroll 8
    for (long s = begin; s < end; s += chains) {
#pragma unroll
      for (int chain = 0; chain < chains; ++chain) {
        PREFETCH(panel + (s + chain) * 8 + 256);
        const reals column = LOAD(panel + (s + chain) * 8);
#pragma unroll
        for (uint v = 0; v < 4; ++v)
          sums[v][chain] = fma(column, (reals)vectors[v][s + chain], sums[v][chain]);
      }
    }
#pragma unroll
    for (uint v = 0; v < 4; ++v) {
      if (first + v < count) STORE(sums[v][0] + sums[v][1], to + (first + v) * n + t);
    }
  }
}
