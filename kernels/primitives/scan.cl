// Each group takes `span` terms, a RUN for each work-item at a time. MODE 0 adds them up.
// MODE 1 (inclusive) and 2 (exclusive) add up the totals before the group's own and scan from
// there.
KERNEL void statement(const __global $A* terms, ulong terms_offset, __global $A* sums,
                      ulong sums_offset, ulong size, ulong span, __global $A* totals) {
  SHARED $A space[SCAN_SPACE];
  const uint item = get_local_id(0);
  const uint group = get_group_id(0);
  const ulong end = min((group + 1) * span, size);
  $A before = 0, total, so_far = 0;
#if MODE != 0
  for (uint other = item; other < group; other += GROUP_SIZE) before += totals[other];
  group_scan(before, space, &before);
#endif
  for (ulong chunk = group * span; chunk < end; chunk += RUN * GROUP_SIZE) {
    const ulong first = chunk + item * RUN;
    $A partial[RUN + 1] = {0};
    for (uint n = 0; n < RUN; ++n) {
      partial[n + 1] = partial[n] + (first + n < end ? terms[terms_offset + first + n] : 0);
    }
#if MODE == 0
    so_far += partial[RUN];
#else
    const $A start = before + (so_far + group_scan(partial[RUN], space, &total));
    for (uint n = 0; n < RUN; ++n) {
      if (first + n < end) sums[sums_offset + first + n] = start + partial[n + (MODE == 1)];
    }
    so_far += total;
#endif
  }
#if MODE == 0
  group_scan(so_far, space, &total);
  if (item == 0) totals[group] = total;
#endif
}
