// In these files min, max and clamp take packets throughout: Oclgrind misreads their scalar forms.

// Whether a comparison holds in any lane, for scalars too.
#define ANY(comparison) any(-((comparison)&1))

// The distance between the lanes' offsets if it is always 0 or always 1, else -1.
INLINE int step_of_$S$N(long$N offsets) {
  bool same = true, adjacent = true;
#pragma unroll
  for (int lane = 1; lane < $W; ++lane) {
    same &= LANE(long, offsets, lane) == LANE(long, offsets, 0);
    adjacent &= LANE(long, offsets, lane) == LANE(long, offsets, 0) + lane;
  }
  return same ? 0 : adjacent ? 1 : -1;
}

INLINE $S$N fetch_$S$N(const __global $S* array, long$N offsets, int step) {
#if $W > 1 && GROUP_SIZE == 1
  if (step == 1) return vload$N(0, array + LANE(long, offsets, 0));
  if (step == 0) return array[LANE(long, offsets, 0)];
#endif
  $S$N entries;
#pragma unroll
  for (int lane = 0; lane < $W; ++lane) LANE($S, entries, lane) = array[LANE(long, offsets, lane)];
  return entries;
}

// Unlike fmin and fmax, each is one instruction on a CPU, and gives `b` if either is NaN.
INLINE $S$N lesser_$S$N($S$N a, $S$N b) { return a < b ? a : b; }
INLINE $S$N greater_$S$N($S$N a, $S$N b) { return a > b ? a : b; }

// Long functions are called, as a kernel may use one for many packets.
#define CALLED static __attribute__((noinline))
