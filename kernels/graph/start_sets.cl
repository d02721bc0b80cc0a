// Starts each vertex under the smallest neighbour among the first `tries` entries of its row, or
// as a root. That is a first round of unions which needs no atomics.
KERNEL void statement(uint vertices, uint tries, const __global uint* first_edge,
                      const __global uint* destination, const __global chunk_t* kept,
                      __global uint* parent) {
  FOR_EACH(vertex, vertices) {
    uint smallest = vertex;
    if (tries > 0) {
      const uint first = first_edge[vertex];
      const uint last = min(first_edge[vertex + 1], first + tries);
      for (uint entry = first; entry < last; ++entry) {
        if (is_kept(kept, entry)) smallest = min(smallest, destination[entry]);
      }
    }
    parent[vertex] = smallest;
  }
}
