CALLED $S$N neighbour_$tag$S$N(__global fault_t* fault, const __global $S* tails, long row_stride,
                               long column_stride, long$N row, long$N column, long rows,
                               long columns, long lead, $S ceiling, $S tolerance, long rank) {
  smallest_$tag$S$N kept;
  if (!scan_window_$tag$S$N(&kept, fault, tails, row_stride, column_stride, row, column, rows,
                            columns, lead, ceiling, tolerance)) {
    return 1;
  }
  $S$N chosen = 1;
#pragma unroll $unroll
  for (int j = 0; j < $kept; ++j) chosen = j == rank ? kept.tails[j] : chosen;
  return kept.sum == kept.sum ? at_least_$S$N(chosen, 0) : NAN;
}
