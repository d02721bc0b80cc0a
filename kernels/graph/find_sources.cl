// The row of each entry, given valid offsets. Reports an entry that does not ascend in its row.
KERNEL void statement(uint chunks, uint entries, uint vertices, const __global uint* first_edge,
                      const __global uint* destination, __global uint* source,
                      __global uint* first_unordered) {
  uint row = 0;
  FOR_EACH(chunk, chunks) {
    for (uint entry = chunk * CHUNK; entry < min(chunk * CHUNK + CHUNK, entries); ++entry) {
      if (entry >= first_edge[row + 1]) ++row;
      if (entry >= first_edge[row + 1]) row = count_below(first_edge, vertices, entry + 1) - 1;
      source[entry] = row;
      if (entry > first_edge[row] && destination[entry] <= destination[entry - 1]) {
        report(first_unordered, entry);
      }
    }
  }
}
