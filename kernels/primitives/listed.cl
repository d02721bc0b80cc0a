// Each listed position is a tile of one entry.
KERNEL void statement($parameters) {
  $prologue;
  const uint size = *$count;
  const uint share = size / grid.tiles + 1;
  for (uint k = tile * share + item; k < min((tile + 1) * share, size); k += GROUP_SIZE) {
    const ulong x_origin = $list[k];
    const uint x = 0, x_count = 1;
    if (x_origin >= grid.x_size) {
      record_fault(fault, BAD_INDEX, x_origin, grid.x_size);
      continue;
    }
    $results;
  }
}
