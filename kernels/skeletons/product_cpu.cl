// Each run of z is laid out as two panels, one per factor. A strip of the x panel stays in the
// first-level cache while the lines of the y panel pass by, a block of sums in registers at a time.
KERNEL void statement($parameters) {
  $prologue;
  $S x_panel[X_PANEL_SIZE] ALIGNED;
  $S y_panel[Y_PANEL_SIZE] ALIGNED;
  $S $totals[PLACES] ALIGNED;
  $stage_result_masks;

  for (ulong z_origin = 0; z_origin < grid.z_size; z_origin += Z_TILE) {
    const uint z_count = min(grid.z_size - z_origin, (ulong)Z_TILE);
    $stage_term_masks;
    $fill_panels;
    for (uint x = 0; x < x_count; x += X_STRIDE) {
      for (uint y = 0; y < y_count; y += Y_UNROLL) {
        const $S$N* x_factors = ($S$N*)&x_panel[X_PANEL(x, 0)];
        const $S* y_factors = &y_panel[Y_PANEL(y, 0)];
        $S$N sums[Y_UNROLL][X_UNROLL] = {{($S$N)0}};
#pragma unroll 2
        for (uint z = 0; z < z_count; ++z, x_factors += X_UNROLL, y_factors += Y_PANEL(0, 1)) {
#pragma unroll
          for (uint j = 0; j < Y_UNROLL; ++j) {
            const $S$N y_factor = y_factors[Y_PANEL(j, 0)];
#pragma unroll
            for (uint i = 0; i < X_UNROLL; ++i) sums[j][i] = $accumulate;
          }
        }
        $S$N(*block)[X_UNROLL] = ($S$N(*)[X_UNROLL]) & $totals[x * Y_TILE + y * X_STRIDE];
#pragma unroll
        for (uint j = 0; j < Y_UNROLL; ++j) {
#pragma unroll
          for (uint i = 0; i < X_UNROLL; ++i) block[j][i] = z_origin == 0 ? sums[j][i] : $combine;
        }
      }
    }
  }

  for (uint y = 0; y < y_count; ++y) {
    for (uint x = 0; x < x_count; x += X_WIDTH) {
      const uint total = x / X_STRIDE * X_STRIDE * Y_TILE + y * X_STRIDE + x % X_STRIDE;
      $results;
    }
  }
}
