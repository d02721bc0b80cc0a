CALLED $S$N row_joint_tail_$tag$S$N(__global fault_t* fault, const __global $S* tails,
                                    long row_stride, long column_stride, long$N row, long rows,
                                    $S tolerance) {
  row = min(row, (long$N)(rows - 1));
  const int step = step_of_$S$N(row * row_stride);
  smallest_$tag$S$N kept;
  start_smallest_$tag$S$N(&kept);
  for (long column = 0; column < $kept; ++column) {
    const $S$N tail = fetch_$S$N(tails + column * column_stride, row * row_stride, step);
    check_probability_$S$N(fault, tail, tolerance, row, column);
    offer_$tag$S$N(&kept, tail);
  }
  return joint_tail_of_$tag$S$N(&kept, 0);
}
