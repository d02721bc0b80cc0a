// The offsets of the rows, given each entry's source in ascending order.
KERNEL void statement(uint offsets, uint entries, const __global uint* source,
                      __global uint* first_edge) {
  FOR_EACH(vertex, offsets) first_edge[vertex] = count_below(source, entries, vertex);
}
