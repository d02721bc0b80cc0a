// Stores the first `count` lanes of a packet, `stride` entries apart.
INLINE void scatter_$S$N($S$N packet, __global $S* first, long stride, uint count) {
  $S lanes[$N];
  vstore$N(packet, 0, lanes);
#pragma unroll
  for (uint lane = 0; lane < $N; ++lane) {
    if (lane < count) first[lane * stride] = lanes[lane];
  }
}
