// Links each point to the next one of its cluster, in every labelling. `order` has the places in
// the row-major `labels`, stably sorted by label. A point's links lie side by side, `pitch` apart
// from the next point's. Each counts back from the last point, so that the initial 0 ends a chain.
KERNEL void statement(uint neighbours, const __global uint* order, const __global uint* labels,
                      uint kind, uint points, uint pitch, __global uint* links) {
  FOR_EACH(n, neighbours) {
    const uint own = order[n], next = order[n + 1];
    const uint labelling = own / points;
    const ulong label = bits_at(labels, kind, own);
    const bool is_assigned = !(kind & SIGNED && label >= SIGN);
    if (is_assigned && next / points == labelling && bits_at(labels, kind, next) == label) {
      links[(ulong)(own % points) * pitch + labelling] = points - next % points;
    }
  }
}
