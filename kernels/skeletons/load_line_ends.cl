// A sector that a line shares with its surroundings must be fetched before it is written back.
// A load fetches it faster than a store or a prefetch would.
for (uint end = item; end < 2 * y_count; end += GROUP_SIZE) {
  const uint is_last = end % 2, x = is_last * (x_count - 1), y = end / 2;
  $coordinates;
  const volatile __global $S* entry = $address;
  const bool ends_line = x_origin + x == is_last * (grid.x_size - 1);
  if (ends_line && (size_t)(entry + is_last) % SECTOR_BYTES != 0) (void)*entry;
}
