// A CSR matrix times a vector of numbers (MODE 0) or a mask (MODE 1). Some work-items share a row,
// and add up its terms in short runs and those with Kahan's compensation, which keeps long rows
// accurate.
#define ROW_ITEMS (GROUP_SIZE < 16 ? GROUP_SIZE : 16)
#define ROWS_IN_TURN (GROUP_SIZE == 1 ? 256 : 1)

KERNEL void statement(const __global uint* starts, const __global uint* columns,
                      const __global $A* weights, ulong rows,
#if MODE == 1
                      const __global uint* factors,
#else
                      const __global $B* factors,
#endif
                      ulong factors_offset, __global $B* product, ulong product_offset) {
  SHARED $B sums[GROUP_SIZE];
  const uint item = get_local_id(0);
  for (uint turn = 0; turn < ROWS_IN_TURN; ++turn) {
    const ulong row = get_global_id(0) / ROW_ITEMS * ROWS_IN_TURN + turn;
    const ulong end = row < rows ? starts[row + 1] : 0;
    $B sum = 0, lost = 0;
    for (ulong n = row < rows ? starts[row] + item % ROW_ITEMS : 0; n < end;) {
      $B run = lost;
      for (uint step = 0; step < 512 && n < end; ++step, n += ROW_ITEMS) {
        const ulong at = factors_offset + columns[n];
#if MODE == 1
        if (factors[at / 32] >> at % 32 & 1) run += weights[n];
#else
        run = fma(($B)weights[n], factors[at], run);
#endif
      }
      const $B before = sum;
      sum += run;
      lost = isfinite(sum) ? run - (sum - before) : 0;
    }
    sums[item] = sum;
    SYNCHRONIZE();
    if (item % ROW_ITEMS == 0 && row < rows) {
      for (uint other = 1; other < ROW_ITEMS; ++other) sum += sums[item + other];
      product[product_offset + row] = sum;
    }
  }
}
