// Disjoint sets without locks. A parent is always smaller than its child, so there are no cycles
// and a set's root is its smallest vertex.

// Shortens the path on the way. The result may have just stopped being a root.
INLINE uint find_root(__global uint* parent, uint vertex) {
  uint above = PEEK(parent + vertex);
  if (above == vertex) return vertex;
  for (uint next; (next = PEEK(parent + above)) != above; above = next) {
    POKE(parent + vertex, next);
    vertex = above;
  }
  return above;
}

// False if they were in one set already.
INLINE bool unite(__global uint* parent, uint a, uint b) {
  a = find_root(parent, a);
  b = find_root(parent, b);
  while (a != b) {
    const uint larger = max(a, b);
    b = min(a, b);
    a = atomic_cmpxchg(parent + larger, larger, b);
    if (a == larger) return true;
    a = find_root(parent, a);
  }
  return false;
}
