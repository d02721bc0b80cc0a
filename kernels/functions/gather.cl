// A packet of entries `stride` apart. Lanes from `count` on repeat the last entry.
INLINE $S$N gather_$S$N(const __global $S* first, long stride, uint count) {
  $S lanes[$N];
#pragma unroll
  for (uint lane = 0; lane < $N; ++lane) lanes[lane] = first[min(lane, count - 1) * stride];
  return vload$N(0, lanes);
}
