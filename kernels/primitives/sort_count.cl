// The first half of a pass of the radix sort: how often each digit occurs in each group's tile of
// RUN codes a work-item. The counts are stored digit by digit, so that their scan gives the places.
KERNEL void statement(const __global uint* codes, ulong size, ulong shift, __global uint* starts) {
  SHARED uint counts[DIGITS];
  const uint item = get_local_id(0);
  const ulong begin = get_group_id(0) * (ulong)(RUN * GROUP_SIZE);
  const uint length = min(size - begin, (ulong)(RUN * GROUP_SIZE));
  for (uint digit = item; digit < DIGITS; digit += GROUP_SIZE) counts[digit] = 0;
  SYNCHRONIZE();
#pragma unroll 4
  for (uint n = item; n < length; n += GROUP_SIZE) {
    const uint digit = (codes[begin + n] >> shift) % DIGITS;
#if GROUP_SIZE == 1
    ++counts[digit];
#else
    atomic_inc(counts + digit);
#endif
  }
  SYNCHRONIZE();
  for (uint digit = item; digit < DIGITS; digit += GROUP_SIZE) {
    starts[digit * get_num_groups(0) + get_group_id(0)] = counts[digit];
  }
}
