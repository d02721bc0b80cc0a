// The mean over a box of `width` bins around `bin`, shifted inwards at the ends.
INLINE $S$N box_rate_$S$N(const __global $S* fired, long neuron_stride, long bin_stride,
                          long$N neuron, long$N bin, long neurons, long bins, long width,
                          $S seconds) {
  const long$N first = max(min(bin, (long$N)(bins - 1 - width / 2)) - width / 2, (long$N)0);
  const long$N offsets = min(neuron, (long$N)(neurons - 1)) * neuron_stride + first * bin_stride;
  const int step = step_of_$S$N(offsets);
  $S$N sum = 0;
  for (long n = 0; n < width; ++n) sum += fetch_$S$N(fired + n * bin_stride, offsets, step);
  return sum / seconds;
}
