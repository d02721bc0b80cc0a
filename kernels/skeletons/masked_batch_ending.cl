// Two work-items along z share a line of totals, which halves the memory.
#pragma unroll
for (uint turn = 0; turn < 2; ++turn) {
  if (z_item / (Z_ITEMS / 2) == turn) {
    SHARED float* line = $totals + z_item % (Z_ITEMS / 2) * PLACES;
#pragma unroll
    for (uint j = 0; j < Y_UNROLL; ++j) {
#pragma unroll
      for (uint i = 0; i < X_SUMS; ++i) {
        line[PLACE(j, i)] = turn == 0 ? sums[j][i] : line[PLACE(j, i)] + sums[j][i];
      }
    }
  }
  SYNCHRONIZE();
}
for (uint total = item * RESULT_WIDTH; total < PLACES; total += GROUP_SIZE * RESULT_WIDTH) {
  SHARED float$N* folded = (SHARED float$N*)&$totals[total];
#pragma unroll
  for (uint line = 1; line < Z_ITEMS / 2; ++line) *folded += folded[line * PLACES / RESULT_WIDTH];
  const uint x = total % X_TILE;
  const uint y = total / X_TILE;
  if (x < x_count && y < y_count) {
    $results;
  }
}
