// Puts every vertex straight under its root. Each work-item publishes its progress, so that a long
// path is climbed in doubling steps. `is_root` and `last_busy` may be null; see select_edges.cl.
KERNEL void statement(uint vertices, __global uint* parent, __global uint* is_root,
                      const __global uint* last_busy, uint round) {
  if (last_busy && *last_busy < round) return;
  FOR_EACH(vertex, vertices) {
    uint above = PEEK(parent + vertex);
    for (uint next; (next = PEEK(parent + above)) != above; above = next) {
      POKE(parent + vertex, next);
    }
    if (is_root) is_root[vertex] = above == vertex;
  }
}
