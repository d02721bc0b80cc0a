#define SCAN_ROW (GROUP_SIZE < 16 ? GROUP_SIZE : 16)
#define SCAN_SPACE (GROUP_SIZE / SCAN_ROW * (SCAN_ROW + 1))

// The sum of the values of the work-items before this one, and in `total` of all. One work-item
// adds up each row of 16; the rows' pitch of 17 keeps them in different memory banks.
INLINE $S group_scan($S value, SHARED $S* space, $S* total) {
#if GROUP_SIZE == 1
  *total = value;
  return 0;
#else
  const uint item = get_local_id(0);
  const uint place = item + item / SCAN_ROW;
  SYNCHRONIZE();
  space[place] = value;
  SYNCHRONIZE();
  if (item < GROUP_SIZE / SCAN_ROW) {
    SHARED $S* row = space + item * (SCAN_ROW + 1);
    $S sum = 0;
    for (uint n = 0; n < SCAN_ROW; ++n) {
      const $S next = row[n];
      row[n] = sum;
      sum += next;
    }
    row[SCAN_ROW] = sum;
  }
  SYNCHRONIZE();
  $S before = 0;
  *total = 0;
  for (uint row = 0; row < GROUP_SIZE / SCAN_ROW; ++row) {
    if (row == item / SCAN_ROW) before = *total;
    *total += space[row * (SCAN_ROW + 1) + SCAN_ROW];
  }
  return before + space[place];
#endif
}
