// A packet of adjacent entries, at any address. Lanes from `count` on are zero.
INLINE $S$N load_lanes_$S$N(const __global $S* first, uint count) {
  $S lanes[$N];
#pragma unroll
  for (uint lane = 0; lane < $N; ++lane) lanes[lane] = lane < count ? first[lane] : 0;
  return vload$N(0, lanes);
}
