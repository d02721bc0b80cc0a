// The second step of a round: each component's leading offer joins the forest. As the order of
// entries is total, the offers form no cycle, except that two components may take the same entry.
KERNEL void statement(uint vertices, const __global uint* source, const __global uint* destination,
                      __global uint2* offers, __global uint* parent, __global uint* forest,
                      const __global uint* last_busy, uint round) {
  if (*last_busy < round) return;
  FOR_EACH(vertex, vertices) {
    const uint entry = ~offers[vertex].x;
    if (entry == NONE) continue;
    offers[vertex] = 0;
    if (unite(parent, source[entry], destination[entry])) {
      atomic_or(forest + entry / 32, 1u << entry % 32);
    }
  }
}
