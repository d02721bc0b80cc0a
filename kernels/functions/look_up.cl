// The entries at `offsets`, or 0 where `skipped` is negative.
INLINE $S$N look_up_$S$N(const __global $S* array, long$N offsets, long$N skipped) {
  $S$N entries;
#pragma unroll
  for (uint lane = 0; lane < $W; ++lane) {
    LANE($S, entries, lane) = LANE(long, skipped, lane) < 0 ? 0 : array[LANE(long, offsets, lane)];
  }
  return entries;
}
