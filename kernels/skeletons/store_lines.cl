// Neighbours store a line together, from the start of a sector on, so as to write whole ones.
barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
for (uint y = item / $line_items; y < y_count; y += GROUP_SIZE / $line_items) {
  const uint x = 0;
  $coordinates;
  __global $S* to = $address;
  SHARED const $S* from = $entries + y * X_TILE;
  const int first = item % $line_items - (size_t)to % SECTOR_BYTES / sizeof *to;
#pragma unroll
  for (int n = 0; n < (int)(X_TILE + SECTOR_BYTES / sizeof *to); n += $line_items) {
    // Only in short tiles does leaving early save more than the test costs.
    if (X_TILE <= 256 && n > X_TILE / 2 && n >= x_count + SECTOR_BYTES / sizeof *to) break;
    if ((uint)(first + n) < x_count) to[first + n] = from[first + n];
  }
}
