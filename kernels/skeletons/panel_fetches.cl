#pragma unroll
for (uint n = 0; n < $fetches; ++n) {
  const uint packet = n * GROUP_SIZE + item % GROUP_SIZE;
  const uint $K = $kept;
  const uint step = $step;
  if (packet < $A_TILE * Z_RUN / X_WIDTH) {
    $body;
  }
}
