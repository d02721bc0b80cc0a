KERNEL void statement($parameters) {
  $prologue;
  $stage_masks;
  for (uint y = y_first; y < y_count; y += Y_STRIDE) {
    for (uint x = x_first; x < x_count; x += X_STRIDE) {
      $results;
    }
  }
  $finish;
}
