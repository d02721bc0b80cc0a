// Finds the smallest tails under the filter at each lane's entry, and checks that entry. They are
// all 1 unless the filter fits, the row exceeds the column by `lead` and the entry's own tail is at
// most `ceiling`. False if no lane has any.
INLINE bool scan_window_$tag$S$N(smallest_$tag$S$N* kept, __global fault_t* fault,
                                 const __global $S* tails, long row_stride, long column_stride,
                                 long$N row, long$N column, long rows, long columns, long lead,
                                 $S ceiling, $S tolerance) {
  enum { length = $length, width = $width };
  row = min(row, (long$N)(rows - 1));
  column = min(column, (long$N)(columns - 1));
  const long$N own = row * row_stride + column * column_stride;
  const $S$N own_tail = fetch_$S$N(tails, own, step_of_$S$N(own));
  check_probability_$S$N(fault, own_tail, tolerance, row, column);
  if (!ANY(!(own_tail > ceiling))) return false;

  const long$N top = clamp(row - length / 2, (long$N)0, (long$N)(rows - length));
  const long$N left = clamp(column - length / 2, (long$N)0, (long$N)(columns - length));
  const $S$N fits =
      convert_$S$N(top == row - length / 2 & left == column - length / 2 & row - column >= lead);
  const $S$N evaluated = own_tail > ceiling ? 0 : fits;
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
