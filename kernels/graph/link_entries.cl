// Unites the ends of the kept entries. Where every entry is `mirrored`, one direction is enough.
KERNEL void statement(uint chunks, uint entries, const __global uint* source,
                      const __global uint* destination, const __global chunk_t* kept, uint mirrored,
                      __global uint* parent) {
  FOR_EACH(chunk, chunks) {
    for (uint bits = kept_in_chunk(kept, chunk, entries); bits != 0; bits &= bits - 1) {
      const uint entry = chunk * CHUNK + lowest_bit(bits);
      const uint u = source[entry], v = destination[entry];
      if (mirrored && u < v) continue;
      if (PEEK(parent + u) != PEEK(parent + v)) unite(parent, u, v);
    }
  }
}
