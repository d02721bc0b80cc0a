// Writes the normals of the generator MODE to a table, a line for each of the m coordinates.
KERNEL void statement(const __global uint* sobol, ulong seed, ulong m, ulong samples, ulong span,
                      __global real* table, ulong pitch) {
  const uint end = min(samples, (get_group_id(0) + 1) * span);
  for (uint sample = get_group_id(0) * span + get_local_id(0) * WIDTH; sample < end;
       sample += GROUP_SIZE * WIDTH) {
    words four[4];
    for (uint j = 0; j < m; ++j) {
      if (MODE == PHILOX && j % 4 == 0) philox_coordinates(four, seed, j / 4, sample);
      const words word = MODE == PHILOX ? four[j % 4] : sobol_coordinate(sobol, m, j, sample);
      STORE(normal_of(word), table + j * pitch + sample);
    }
  }
}
