// Records the first lane that is no probability.
INLINE void check_probability_$S$N(__global fault_t* fault, $S$N p, $S tolerance, long$N row,
                                   long$N column) {
  if (!ANY(!(p >= -tolerance & p <= 1 + tolerance))) return;
  for (int lane = 0; lane < $W; ++lane) {
    if (LANE($S, p, lane) >= -tolerance && LANE($S, p, lane) <= 1 + tolerance) continue;
    record_fault(fault, BAD_PROBABILITY, LANE(long, row, lane), LANE(long, column, lane));
  }
}

INLINE $S$N at_least_$S$N($S$N p, $S least) { return greater_$S$N(least, lesser_$S$N(1, p)); }
