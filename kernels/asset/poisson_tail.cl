// The Poisson probability of a count m. From 16 on, the saddle-point form of Loader (2000) avoids
// the cancellation between m log(mean) and log(m!).
INLINE $S$N poisson_term_$S$N($S$N m, $S$N mean) {
  $S$N term = exp(-mean);
#pragma unroll
  for (int factor = 1; factor < 16; ++factor) {
    term *= m >= ($S)factor ? mean * (($S)1 / factor) : 1;
  }
  if (!ANY(m >= 16)) return term;
  const $S$N excess = (mean - m) / m;
  const $S$N deviance = m * (excess - (2 * mean < m ? log(mean / m) : log1p(excess)));
  const $S$N w = 1 / (m * m);
  const $S$N stirling =
      (($S)1 / 12 - w * (($S)1 / 360 - w * (($S)1 / 1260 - w * (($S)1 / 1680 - w / 1188)))) / m;
#if $B == 32
  const $S pi = M_PI_F;
#else
  const $S pi = M_PI;
#endif
  return m >= 16 ? exp(-stirling - deviance) / sqrt(2 * pi * m) : term;
}

// Pr(X >= count). The terms are added away from the mean, so that they fall and none cancel.
CALLED $S$N poisson_tail_$S$N($S$N count, $S$N mean) {
  mean = mean < 0 | !(count <= 0x1p24f) ? NAN : lesser_$S$N(1e30f, mean);
  const $S$N k = greater_$S$N(1, ceil(count));
  const $S$N first = k > mean ? k : k - 1;
  $S$N sum = 1, term = 1;
  for ($S step = 1; ANY(term > 0); ++step) {
    term *= (k > mean ? mean : greater_$S$N(0, k - step)) / (k > mean ? k + step : mean);
    term = sum + term > sum ? term : 0;
    sum += term;
  }
  sum *= poisson_term_$S$N(first, mean);
  return count <= 0 & mean == mean ? 1 : k > mean ? sum : 1 - sum;
}
