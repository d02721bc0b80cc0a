CALLED $S$N joint_tail_$tag$S$N(__global fault_t* fault, const __global $S* tails, long row_stride,
                                long column_stride, long$N row, long$N column, long rows,
                                long columns, long lead, $S ceiling, $S tolerance, $S least) {
  smallest_$tag$S$N kept;
  if (!scan_window_$tag$S$N(&kept, fault, tails, row_stride, column_stride, row, column, rows,
                            columns, lead, ceiling, tolerance)) {
    return 1;
  }
  return joint_tail_of_$tag$S$N(&kept, least);
}
