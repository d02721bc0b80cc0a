// Turns sorted arcs (see sort_keys.cl) into entries. The first launch, without `merged_source`,
// marks the first arc of each run of repeats in `firsts`. Once that is scanned, the second stores
// each run with its smallest weight, and reports NaNs.
INLINE ulong ends_of_arc(const __global uint* source, const __global uint* destination,
                         const __global chunk_t* kept, uint arc) {
  const uint u = source[arc / 2], v = destination[arc / 2];
  if (u == v || !is_kept(kept, arc / 2)) return ULONG_MAX;
  return arc % 2 ? upsample(v, u) : upsample(u, v);
}

KERNEL void statement(uint arcs, const __global uint* order, const __global uint* source,
                      const __global uint* destination, const __global uint* weights, uint kind,
                      const __global chunk_t* kept, __global uint* firsts,
                      __global uint* merged_source, __global uint* merged_destination,
                      __global uint* merged_weights, __global uint* first_nan) {
  FOR_EACH(n, arcs) {
    const ulong ends = ends_of_arc(source, destination, kept, order[n]);
    if (!merged_source) {
      firsts[n] = ends != ULONG_MAX &&
                  (n == 0 || ends != ends_of_arc(source, destination, kept, order[n - 1]));
      continue;
    }
    const uint slot = n == 0 ? 0 : firsts[n - 1];
    if (firsts[n] == slot) continue;
    ulong smallest = bits_at(weights, kind, order[n] / 2);
    uint repeat = n;
    do {
      const ulong bits = bits_at(weights, kind, order[repeat] / 2);
      if (is_nan(bits, kind)) report(first_nan, order[repeat] / 2);
      if (code_of(bits, kind) < code_of(smallest, kind)) smallest = bits;
    } while (++repeat < arcs && firsts[repeat] == slot + 1 &&
             ends_of_arc(source, destination, kept, order[repeat]) == ends);
    merged_source[slot] = ends >> 32;
    merged_destination[slot] = ends;
    store_bits(merged_weights, kind, slot, smallest);
  }
}
