// Each work-item along z keeps a line of totals, with a place for each (x, y) of the tile. Terms
// are summed in registers for a short run and only then added to a total, which keeps long sums
// accurate. If z is cut into parts, each leaves its totals in scratch memory, and a second launch
// collects them instead of looping over z.
KERNEL void statement($parameters) {
  $prologue;
  $declare_totals;
  const uint z_item = item / Z_ITEM_PITCH % Z_ITEMS;
  const ulong z_begin = (uint)get_group_id(0) / grid.tiles * grid.z_span;
  const ulong z_end = min(z_begin + grid.z_span, grid.z_size);

  $stage_result_masks;
  for (uint n = item; n < Z_ITEMS * PLACES; n += GROUP_SIZE) {
    const uint total = n / PLACES * TOTALS_PITCH + n % PLACES;
    $reset_totals;
    for (uint part = n / PLACES; part < grid.parts_to_collect; part += Z_ITEMS) {
      const ulong partial = ((ulong)part * grid.tiles + tile) * PLACES + n % PLACES;
      $collect_partials;
    }
  }
  SYNCHRONIZE();

  for (ulong z_origin = z_begin; z_origin < z_end; z_origin += Z_TILE) {
    const uint z_count = min(z_end - z_origin, (ulong)Z_TILE);
    $stage_term_masks;
    for (uint run = 0; run < z_count; run += Z_RUN) {
      const uint run_end = min(run + Z_RUN, z_count);
      for (uint y = y_first; y < y_count; y += Y_STRIDE) {
        for (uint x = x_first; x < x_count; x += X_STRIDE) {
          uint z = run + z_item * Z_WIDTH;
          $start_run;
#pragma unroll Z_UNROLL
          for (; z + Z_WIDTH <= run_end; z += Z_STRIDE) {
            $accumulate;
          }
          $accumulate_last_packet;
          const uint total = z_item * TOTALS_PITCH + y * X_TILE + x;
          $finish_run;
        }
      }
    }
    $release_term_masks;
  }

#if Z_ITEMS > 1
  // Fold the lines of totals into the first, eight at a time.
  for (uint lines = Z_ITEMS; lines > 1; lines = max(lines / 8, 1u)) {
    SYNCHRONIZE();
    const uint kept = max(lines / 8, 1u);
    for (uint n = item; n < kept * PLACES; n += GROUP_SIZE) {
      const uint total = n / PLACES * TOTALS_PITCH + n % PLACES;
      for (uint line = kept; line < lines; line += kept) {
        $fold_totals;
      }
    }
  }
#endif
  SYNCHRONIZE();

  for (uint total = item * RESULT_WIDTH; total < PLACES; total += GROUP_SIZE * RESULT_WIDTH) {
    const uint x = total % X_TILE;
    const uint y = total / X_TILE;
    if (grid.parts > 1) {
      const ulong partial = get_group_id(0) * PLACES + total;
      $leave_partials;
    } else if (x < x_count && y < y_count) {
      $results;
    }
  }
}
