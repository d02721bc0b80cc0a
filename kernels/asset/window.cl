// Finds the smallest tails under the filter at each lane's entry, and checks that entry. They are
// all 1 unless the filter fits and the row exceeds the column by `lead`. False if no lane has any.
INLINE bool scan_window_$tag$S$N(smallest_$tag$S$N* kept, __global fault_t* fault,
                                 const __global $S* tails, long row_stride, long column_stride,
                                 long$N row, long$N column, long rows, long columns, long lead,
                                 $S tolerance) {
  enum { length = $length, width = $width };
  row = min(row, (long$N)(rows - 1));
  column = min(column, (long$N)(columns - 1));
  const long$N own = row * row_stride + column * column_stride;
  check_probability_$S$N(fault, fetch_$S$N(tails, own, step_of_$S$N(own)), tolerance, row, column);

  const long$N top = clamp(row - length / 2, (long$N)0, (long$N)(rows - length));
  const long$N left = clamp(column - length / 2, (long$N)0, (long$N)(columns - length));
  const $S$N evaluated =
      convert_$S$N(top == row - length / 2 & left == column - length / 2 & row - column >= lead);
  if (!ANY(evaluated != 0)) return false;

  const long$N corner = top * row_stride + left * column_stride;
  const int step = step_of_$S$N(corner);
  start_smallest_$tag$S$N(kept);
  for (int y = 0; y < length; ++y) {
    for (int x = max(y - width, 0); x <= min(y + width, length - 1); ++x) {
      offer_$tag$S$N(kept, fetch_$S$N(tails + y * row_stride + x * column_stride, corner, step));
    }
  }
#pragma unroll $unroll
  for (int j = 0; j < $kept; ++j) kept->tails[j] = evaluated != 0 ? kept->tails[j] : 1;
  kept->sum = evaluated != 0 ? kept->sum : 0;
  return true;
}
