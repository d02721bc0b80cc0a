// Records the first index outside [0, extent) among `count` lanes.
INLINE void check_index_long$N(__global fault_t* fault, long$N indices, long$N extent, uint count) {
  bool outside = false;
  long culprit = 0;
#pragma unroll
  for (uint lane = 0; lane < $W; ++lane) {
    const bool wrong = lane < count & (ulong)LANE(long, indices, lane) >= LANE(long, extent, 0);
    culprit = wrong ? LANE(long, indices, lane) : culprit;
    outside |= wrong;
  }
  if (outside) record_fault(fault, BAD_INDEX, culprit, LANE(long, extent, 0));
}
