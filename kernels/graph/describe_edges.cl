// The ends and the weight of each listed entry.
KERNEL void statement(uint capacity, const __global uint* positions, const __global uint* count,
                      ulong count_offset, const __global uint* source,
                      const __global uint* destination, const __global uint* weights, uint kind,
                      __global uint* lower, __global uint* upper, __global uint* listed_weights) {
  const uint size = min(count[count_offset], capacity);
  FOR_EACH(n, size) {
    const uint entry = positions[n];
    const uint u = source[entry], v = destination[entry];
    lower[n] = min(u, v);
    upper[n] = max(u, v);
    store_bits(listed_weights, kind, n, bits_at(weights, kind, entry));
  }
}
