SYNCHRONIZE();
for (uint word = item; word < X_TILE * Y_TILE / 32; word += GROUP_SIZE) {
  const uint x = word * 32 % X_TILE;
  const uint y = word * 32 / X_TILE;
  if (x < x_count && y < y_count) {
    uint bits = 0;
#pragma unroll
    for (uint bit = 0; bit < 32; bit += X_WIDTH) {
      if (x + bit < x_count) bits |= (uint)$packets[(word * 32 + bit) / X_WIDTH] << bit;
    }
    $store;
  }
}
