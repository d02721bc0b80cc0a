// The sampling pass. A work-group takes a span of one set's samples, with normals from the source
// MODE, and writes their sums. It goes in runs of RUN steps, which keeps long sums accurate.
//
// IN_REGISTERS, each work-item keeps all the sums. Otherwise they are too many: the work-items
// stage a run's normals and weights in global memory, and then share the sums among them.
#define STEP (GROUP_SIZE * WIDTH)
#define CHUNK 8u
#define TEAM (GROUP_SIZE / CHUNK)
#define HELD (IN_REGISTERS ? SUMS(M) : SLOPES)

#define FROM_GLOBAL 0
#define FROM_LOCAL 1
#define FROM_CONSTANT 2
#if MOMENTS_FROM == FROM_CONSTANT
#define MOMENT_SPACE __constant
#else
#define MOMENT_SPACE const __global
#endif

INLINE void add_to(__global real* sum, real term, bool is_first) {
  *sum = is_first ? term : *sum + term;
}

// Adds the work-items' sums to the group's, a chunk at a time and in a fixed order.
INLINE void fold(const reals* held, __global real* sums, uint count, bool is_first,
                 SHARED real* space) {
#if GROUP_SIZE == 1
  for (uint n = 0; n < count; ++n) add_to(sums + n, total_of(held[n]), is_first);
#else
  const uint item = get_local_id(0);
  SHARED real* subtotals = space + CHUNK * GROUP_SIZE;
#pragma unroll 1
  for (uint first = 0; first < count; first += CHUNK) {
    for (uint n = 0; n < CHUNK; ++n) space[n * GROUP_SIZE + item] = held[min(first + n, HELD - 1)];
    SYNCHRONIZE();
    real subtotal = 0;
    // Each team starts at another place in its row, and so in another memory bank.
    for (uint n = 0; n < CHUNK; ++n) {
      subtotal += space[item / TEAM * GROUP_SIZE + (n + item / TEAM) % CHUNK * TEAM + item % TEAM];
    }
    subtotals[item % TEAM * CHUNK + item / TEAM] = subtotal;
    SYNCHRONIZE();
    if (item < CHUNK && first + item < count) {
      real total = 0;
      for (uint member = 0; member < TEAM; ++member) total += subtotals[member * CHUNK + item];
      add_to(sums + first + item, total, is_first);
    }
  }
#endif
}

// A staged sample is its M weights and then its M normals. A work-item takes four neighbours in a
// row of T, which share their loads of the weight.
INLINE void fold_staged(const __global reals* staged, uint count, __global real* slopes,
                        bool is_first) {
  EACH(task, M * ((M + 3) / 4)) {
    const uint k = task / ((M + 3) / 4), first = task % ((M + 3) / 4) * 4;
    if (first > k) continue;
    reals weights = 0, sums[4] = {0};
    for (uint n = 0; n < count; ++n) {
      const __global reals* sample = staged + n * 2 * M;
      weights += sample[k];
#pragma unroll
      for (uint v = 0; v < 4; ++v) sums[v] = fma(sample[k], sample[M + min(first + v, k)], sums[v]);
    }
    if (first == 0) add_to(slopes + k, total_of(weights), is_first);
#pragma unroll
    for (uint v = 0; v < 4; ++v) {
      if (first + v <= k) add_to(slopes + FACTOR(M, k, first + v), total_of(sums[v]), is_first);
    }
  }
}

// `point` moves on by STEP samples: two bits of its index's Gray code change, or one.
INLINE void draw(reals* z, words* point, const __global void* source, ulong key, uint sample) {
#if MODE == SUPPLIED
  UNROLLED for (uint j = 0; j < M; ++j) {
    const __global real* normals = (const __global real*)source + j * key + sample;
    PREFETCH(normals + 16 * STEP);
    z[j] = LOAD(normals);
  }
#elif MODE == SOBOL
  const uint stride = STEP / SCRAMBLES;
  const uint next = (sample / SCRAMBLES + stride) & -stride;
  UNROLLED for (uint j = 0; j < M; ++j) {
    z[j] = normal_of(point[j]);
    point[j] ^= sobol_row(source, M, 32 - clz(next & -next), j, sample);
    if (stride > 1) point[j] ^= sobol_row(source, M, 31 - clz(stride), j, sample);
  }
#else
  UNROLLED for (uint block = 0; 4 * block < M; ++block) {
    philox_coordinates(point, key, block, sample);
#pragma unroll
    for (uint n = 0; n < 4; ++n) {
      if (4 * block + n < M) z[4 * block + n] = normal_of(point[n]);
    }
  }
#endif
}

// `source` is a table of normals whose lines are `key` apart, or Sobol's table; Philox's seed is
// `key`. The last packet of a table may run into what follows its line.
KERNEL void statement(MOMENT_SPACE real* all_moments, const __global void* source, ulong key,
                      ulong samples, ulong span, ulong parts, ulong with_slopes,
                      ulong clamp_width_bits, ulong maximum_width_bits, __global reals* all_staged,
                      __global real* all_sums) {
  const real clamp_width = REAL_OF(clamp_width_bits);
  const uint item = get_local_id(0);
  const uint set = (uint)get_group_id(0) / (uint)parts;
  const uint begin = (uint)get_group_id(0) % (uint)parts * span;
  const uint end = min(samples, begin + span);
  __global real* sums = all_sums + get_group_id(0) * SUMS(M);
  SHARED real space[(CHUNK + 1) * GROUP_SIZE];
#if MOMENTS_FROM == FROM_LOCAL
  SHARED real moments[MOMENTS(M)];
  EACH(n, MOMENTS(M)) moments[n] = all_moments[(ulong)set * MOMENTS(M) + n];
  SYNCHRONIZE();
#else
  MOMENT_SPACE real* moments = all_moments + (ulong)set * MOMENTS(M);
#endif
#if !IN_REGISTERS
  __global reals* staged = all_staged + get_group_id(0) * (RUN * GROUP_SIZE * 2 * M);
#endif

  // Squares are measured from the improvement at the mean, so that a small variance does not
  // cancel.
  real centre = 0;
  for (uint k = 0; k < M; ++k) centre = fmax(centre, moments[k]);
  if (SMOOTHED) centre /= clamp_width;

  words point[MODE == SOBOL ? M : 4];
  if (MODE == SOBOL) {
    UNROLLED for (uint j = 0; j < M; ++j) {
      point[j] = sobol_coordinate(source, M, j, begin + item * WIDTH);
    }
  }

  for (uint run = begin; run < end; run += RUN * STEP) {
    const uint steps = min(RUN, (end - run + STEP - 1) / STEP);
    reals values = 0, squares = 0;
#if IN_REGISTERS
    reals slopes[MOMENTS(M)] = {0};
#endif
    for (uint step = 0; step < steps; ++step) {
      const uint sample = run + step * STEP + item * WIDTH;
      const reals wanted = LANES($A) < (real)(int)(end - sample) ? (reals)1 : (reals)0;
      reals z[M], weights[M];
      draw(z, point, source, key, MODE == SUPPLIED && sample >= end ? 0 : sample);
      UNROLLED for (uint k = 0; k < M; ++k) {
        if (MODE == SUPPLIED) z[k] = wanted != 0 ? z[k] : (reals)0;
        reals gain = moments[k];
        UNROLLED for (uint j = 0; j <= k; ++j) {
          gain = fma((reals)-moments[FACTOR(M, k, j)], z[j], gain);
        }
        weights[k] = gain;
      }
      // The last gain has all the normals in it, and a comparison would drop a NaN among them.
      const reals poison = MODE == SUPPLIED ? weights[M - 1] * 0 : (reals)0;
      const reals value = score(weights, clamp_width, REAL_OF(maximum_width_bits)) + poison;
      values = fma(wanted, value, values);
      squares = fma(wanted * (value - centre), value - centre, squares);
      if (with_slopes) {
        UNROLLED for (uint k = 0; k < M; ++k) {
          const reals weight = wanted != 0 ? weights[k] : (reals)0;
#if IN_REGISTERS
          slopes[k] += weight;
          UNROLLED for (uint j = 0; j <= k; ++j) {
            slopes[FACTOR(M, k, j)] = fma(weight, z[j], slopes[FACTOR(M, k, j)]);
          }
#else
          staged[(step * GROUP_SIZE + item) * 2 * M + k] = weight;
          staged[(step * GROUP_SIZE + item) * 2 * M + M + k] = z[k];
#endif
        }
      }
    }

    // A copy that fold() can index freely, which would drive the sums out of their registers.
    reals held[HELD];
    const reals scramble = LANES($A) + (real)(item % SCRAMBLES);
    for (uint n = 0; n < SCRAMBLES; ++n) held[n] = scramble == (real)n ? values : (reals)0;
    held[SQUARES] = squares;
#if IN_REGISTERS
    UNROLLED for (uint n = 0; n < MOMENTS(M); ++n) held[SLOPES + n] = slopes[n];
#else
    PUBLISH();
    if (with_slopes) fold_staged(staged, steps * GROUP_SIZE, sums + SLOPES, run == begin);
    PUBLISH();
#endif
    fold(held, sums, with_slopes ? HELD : SLOPES, run == begin, space);
  }
}
