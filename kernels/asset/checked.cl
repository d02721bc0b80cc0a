INLINE $S$N checked_$S$N(__global fault_t* fault, $S$N p, long$N row, long$N column, long$N rows,
                         long$N columns, $S$N tolerance) {
  const long$N is_past_an_edge = row >= rows | column >= columns;
#pragma unroll
  for (int lane = 0; lane < $W; ++lane) {
    if (LANE(long, is_past_an_edge, lane)) LANE($S, p, lane) = 0;
  }
  check_probability_$S$N(fault, p, LANE($S, tolerance, 0), row, column);
  return at_least_$S$N(p, 0);
}
