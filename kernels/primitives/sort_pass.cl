// One pass of a stable radix sort. Each work-item counts the digits in a run of its own. MODE 0
// leaves the groups' counts in `starts`, digit by digit; once they are scanned, MODE 1 moves the
// codes and their positions.
#define DIGITS (GROUP_SIZE == 1 ? 256 : 16)
#define RUN (GROUP_SIZE == 1 ? 65536 : 16)

KERNEL void statement(const __global $A* codes, const __global uint* order, ulong order_offset,
                      ulong size, ulong shift, __global uint* starts, __global $A* moved_codes,
                      __global uint* moved_order, ulong moved_offset) {
  SHARED uint space[SCAN_SPACE], ranks[DIGITS * GROUP_SIZE + 1], bases[DIGITS];
  const uint item = get_local_id(0);
  const ulong begin = get_global_id(0) * RUN;
  const ulong end = min(begin + RUN, size);
  for (uint digit = 0; digit < DIGITS; ++digit) ranks[digit * GROUP_SIZE + item] = 0;
  for (ulong n = begin; n < end; ++n) ++ranks[(codes[n] >> shift) % DIGITS * GROUP_SIZE + item];
  SYNCHRONIZE();

  uint sum = 0, total;
  for (uint n = 0; n < DIGITS; ++n) sum += ranks[item * DIGITS + n];
  sum = group_scan(sum, space, &total);
  for (uint n = 0; n < DIGITS; ++n) {
    const uint next = ranks[item * DIGITS + n];
    ranks[item * DIGITS + n] = sum;
    sum += next;
  }
  if (item == 0) ranks[DIGITS * GROUP_SIZE] = total;
  SYNCHRONIZE();

  for (uint digit = item; digit < DIGITS; digit += GROUP_SIZE) {
    __global uint* start = starts + digit * get_num_groups(0) + get_group_id(0);
#if MODE == 0
    *start = ranks[(digit + 1) * GROUP_SIZE] - ranks[digit * GROUP_SIZE];
#else
    bases[digit] = *start - ranks[digit * GROUP_SIZE];
#endif
  }
#if MODE == 1
  SYNCHRONIZE();
  for (ulong n = begin; n < end; ++n) {
    const uint digit = (codes[n] >> shift) % DIGITS;
    const uint slot = bases[digit] + ranks[digit * GROUP_SIZE + item]++;
    moved_codes[slot] = codes[n];
    moved_order[moved_offset + slot] = order[order_offset + n];
  }
#endif
}
