// Each run of z passes through local memory as two panels, one per factor, from which every
// work-item adds a block of products in registers. The next run is fetched meanwhile. A
// work-item's packets are interleaved with its neighbours', which avoids bank conflicts.
#define X_AT(packet) (((packet)*X_ITEMS + item % X_ITEMS) * X_WIDTH)
#define Y_AT(packet) (((packet)*Y_ITEMS + item / X_ITEMS) * X_WIDTH)

KERNEL void statement($parameters) {
  $prologue;
  SHARED $S x_panels[2][X_PANEL_SIZE] ALIGNED;
  SHARED $S y_panels[2][Y_PANEL_SIZE] ALIGNED;
  $S$N sums[Y_UNROLL][X_UNROLL] = {{($S$N)0}};
  $stage_result_masks;

  for (ulong z_origin = 0; z_origin < grid.z_size; z_origin += Z_TILE) {
    const uint z_count = min(grid.z_size - z_origin, (ulong)Z_TILE);
    $stage_term_masks;
    $declare_fetched;
    uint run = 0;
    $fetch;
    for (uint turn = 0; run < z_count; turn ^= 1) {
      SHARED $S* x_panel = x_panels[turn];
      SHARED $S* y_panel = y_panels[turn];
      $put;
      SYNCHRONIZE();
      run += Z_RUN;
      if (run < z_count) {
        $fetch;
      }
#pragma unroll
      for (uint z = 0; z < Z_RUN; ++z) {
        $S$N x_factors[X_UNROLL], y_factors[Y_UNROLL / X_WIDTH];
#pragma unroll
        for (uint i = 0; i < X_UNROLL; ++i) {
          x_factors[i] = *(SHARED $S$N*)&x_panel[X_PANEL(X_AT(i), z)];
        }
#pragma unroll
        for (uint j = 0; j < Y_UNROLL / X_WIDTH; ++j) {
          y_factors[j] = *(SHARED $S$N*)&y_panel[Y_PANEL(Y_AT(j), z)];
        }
#pragma unroll
        for (uint j = 0; j < Y_UNROLL; ++j) {
          const $S$N y_factor = LANE($S, y_factors, j);
#pragma unroll
          for (uint i = 0; i < X_UNROLL; ++i) sums[j][i] = $accumulate;
        }
      }
    }
    SYNCHRONIZE();
  }

#pragma unroll
  for (uint j = 0; j < Y_UNROLL; ++j) {
#pragma unroll
    for (uint i = 0; i < X_UNROLL; ++i) {
      const uint x = X_AT(i);
      const uint y = Y_AT(j / X_WIDTH) + j % X_WIDTH;
      const $S* $totals = ($S*)&sums[j][i];
      const uint total = 0;
      if (x < x_count && y < y_count) {
        $results;
      }
    }
  }
}
