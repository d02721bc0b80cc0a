// Each listed position is a tile of one entry.
KERNEL void statement($parameters) {
  $prologue;
  const uint size = *$count;
  FOR_OWN_SHARE(k, size) {
    const ulong x_origin = $list[k];
    const uint x = 0, x_count = 1;
    if (x_origin >= grid.x_size) {
      record_fault(fault, BAD_INDEX, x_origin, grid.x_size);
      continue;
    }
    $results;
  }
}
