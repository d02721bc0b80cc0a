// One sample's improvement. score() takes the M gains, and leaves in their place the improvement's
// derivatives by them.
#if IN_REGISTERS
#define UNROLLED _Pragma("unroll")
#else
#define UNROLLED _Pragma("unroll 1")
#endif

#if !SMOOTHED
INLINE reals score(reals* gains, real clamp_width, real maximum_width) {
  reals top = 0, winner = -1;
  UNROLLED for (uint k = 0; k < M; ++k) {
    winner = gains[k] > top ? (reals)k : winner;
    top = gains[k] > top ? gains[k] : top;
  }
  UNROLLED for (uint k = 0; k < M; ++k) gains[k] = winner == (real)k ? (reals)1 : (reals)0;
  return top;
}
#else
// What softplus adds to max(h, 0), and its derivative. Few gains are close enough to 0 to need
// them.
static __attribute__((noinline)) reals softplus_excess(reals h) { return log1p(exp(-fabs(h))); }
static __attribute__((noinline)) reals logistic(reals h) { return 1 / (1 + exp(-h)); }

// The smoothed improvement, in units of clamp_width. Its fat tail keeps it from underflowing, so
// the samples can be added up without passing through logarithms.
INLINE reals score(reals* gains, real clamp_width, real maximum_width) {
  reals clamped[M], rates[M], top = 0, winner = 0;
  UNROLLED for (uint k = 0; k < M; ++k) {
    const reals h = gains[k] * (1 / clamp_width);
    reals softplus = h > 0 ? h : (reals)0;
    reals slope = h > 0 ? (reals)1 : (reals)0;
    if (ANY(fabs(h) < 50)) {
      softplus += softplus_excess(h);
      slope = logistic(h);
    }
    const reals tail = 1 / fma(h, h, (reals)1);
    clamped[k] = fma((reals)(real)0.1, tail, softplus);
    const reals inverse = 1 / clamped[k];
    rates[k] = slope * inverse - (real)0.2 * (h * tail) * (tail * inverse);
    winner = clamped[k] > top ? (reals)k : winner;
    top = clamped[k] > top ? clamped[k] : top;
  }
  const reals log_top = logarithm(top);
  reals terms = 0, shares = 0;
  UNROLLED for (uint k = 0; k < M; ++k) {
    const reals e = (log_top - logarithm(clamped[k])) * (1 / maximum_width);
    const reals term = 2 / fma(e, e + 2, (reals)2);
    gains[k] = term * term * (1 + e);
    terms += term;
    shares += gains[k];
  }
  const reals value = top * exp(maximum_width * logarithm(terms));
  const reals scale = value / (terms * clamp_width);
  UNROLLED for (uint k = 0; k < M; ++k) {
    const reals share = winner == (real)k ? gains[k] + (terms - shares) : gains[k];
    gains[k] = scale * share * rates[k];
  }
  return value;
}
#endif
