// Pr(at least `count` of the neurons fire in both bins), for counts up to $most. needs[r] is the
// probability that r + 1 are still missing, which lets all lanes share one loop.
CALLED $S$N poisson_binomial_tail_$tag$S$N(__global fault_t* fault, const __global $S* p,
                                           long p_neuron_stride, long p_bin_stride,
                                           const __global $S* q, long q_neuron_stride,
                                           long q_bin_stride, $S$N count, long$N row, long$N column,
                                           long rows, long columns, long neurons, $S tolerance) {
  row = min(row, (long$N)(rows - 1));
  column = min(column, (long$N)(columns - 1));
  count = ceil(count);
  // A lane past the matrix's edge may hold anything.
  const $S$N wanted = count <= $most ? count : 0;
  int top = 0;
#pragma unroll
  for (int lane = 0; lane < $W; ++lane) top = max(top, convert_int_sat(LANE($S, wanted, lane)));
  $S$N needs[$most];
  for (int r = 0; r < top; ++r) needs[r] = wanted == ($S)(r + 1) ? ($S$N)1 : 0;

  const long$N p_offsets = row * p_bin_stride, q_offsets = column * q_bin_stride;
  const int p_step = step_of_$S$N(p_offsets), q_step = step_of_$S$N(q_offsets);
  const bool checks = ANY(row == 0 | column == 0);
  $S$N tail = count <= 0 ? ($S$N)1 : 0;
  for (long neuron = 0; neuron < neurons; ++neuron) {
    const $S$N first = fetch_$S$N(p + neuron * p_neuron_stride, p_offsets, p_step);
    const $S$N second = fetch_$S$N(q + neuron * q_neuron_stride, q_offsets, q_step);
    if (checks) {
      check_probability_$S$N(fault, first, tolerance, neuron, row);
      check_probability_$S$N(fault, second, tolerance, neuron, column);
    }
    const $S$N both = at_least_$S$N(first, 0) * at_least_$S$N(second, 0);
    $S$N above = 0;
    for (int r = top - 1; r >= 0; --r) {
      const $S$N here = needs[r];
      needs[r] = fma(both, above, fma(-both, here, here));
      above = here;
    }
    tail = fma(both, above, tail);
  }
  return count <= $most ? lesser_$S$N(1, tail) : count > ($S)neurons ? ($S$N)0 : NAN;
}
