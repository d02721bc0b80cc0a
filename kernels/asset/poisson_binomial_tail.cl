// A matrix of firing probabilities, and the bin of each lane.
typedef struct {
  const __global $S* entries;
  long neuron_stride;
  long$N bin, offsets;
  int step;
} firing_$tag$S$N;

// needs[r] is the probability that r + 1 coincidences are still missing, which lets all lanes share
// one loop. States above a lane's count stay 0, so their number does not change its result.
INLINE $S$N reach_count_$tag$S$N($S$N* needs, int states, $S$N count, firing_$tag$S$N p,
                                 firing_$tag$S$N q, long neurons, __global fault_t* fault,
                                 $S tolerance) {
  for (int r = 0; r < states; ++r) needs[r] = count == ($S)(r + 1) ? ($S$N)1 : 0;
  const bool checks = ANY(p.bin == 0 | q.bin == 0);
  $S$N tail = count <= 0 ? ($S$N)1 : 0;
  for (long neuron = 0; neuron < neurons; ++neuron) {
    const $S$N first = fetch_$S$N(p.entries + neuron * p.neuron_stride, p.offsets, p.step);
    const $S$N second = fetch_$S$N(q.entries + neuron * q.neuron_stride, q.offsets, q.step);
    if (checks) {
      check_probability_$S$N(fault, first, tolerance, neuron, p.bin);
      check_probability_$S$N(fault, second, tolerance, neuron, q.bin);
    }
    const $S$N both = at_least_$S$N(first, 0) * at_least_$S$N(second, 0);
    $S$N above = 0;
#pragma unroll 12
    for (int r = states - 1; r >= 0; --r) {
      const $S$N here = needs[r];
      needs[r] = fma(both, above, fma(-both, here, here));
      above = here;
    }
    tail = fma(both, above, tail);
  }
  return tail;
}

// Pr(at least `count` of the neurons fire in both bins), for counts up to $most.
CALLED $S$N poisson_binomial_tail_$tag$S$N(__global fault_t* fault, const __global $S* p,
                                           long p_neuron_stride, long p_bin_stride,
                                           const __global $S* q, long q_neuron_stride,
                                           long q_bin_stride, $S$N count, long$N row, long$N column,
                                           long rows, long columns, long neurons, $S tolerance) {
  row = min(row, (long$N)(rows - 1));
  column = min(column, (long$N)(columns - 1));
  const firing_$tag$S$N first = {p, p_neuron_stride, row, row * p_bin_stride,
                                 step_of_$S$N(row * p_bin_stride)};
  const firing_$tag$S$N second = {q, q_neuron_stride, column, column * q_bin_stride,
                                  step_of_$S$N(column * q_bin_stride)};
  // A lane past the matrix's edge may hold anything.
  const $S$N wanted = count <= $most ? ceil(count) : 0;
  int top = 0;
#pragma unroll
  for (int lane = 0; lane < $W; ++lane) top = max(top, convert_int_sat(LANE($S, wanted, lane)));

  // Most counts are small enough for their states to stay in registers.
  $S$N few[12], many[$most];
  const $S$N tail =
      top <= 12 ? reach_count_$tag$S$N(few, 12, wanted, first, second, neurons, fault, tolerance)
                : reach_count_$tag$S$N(many, top, wanted, first, second, neurons, fault, tolerance);
  return count <= $most ? lesser_$S$N(1, tail) : count > ($S)neurons ? ($S$N)0 : NAN;
}
