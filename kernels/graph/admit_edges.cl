// Makes those kept entries live that are heavier than the first `from` samples and no heavier than
// the first `to`. 0 and SAMPLES mean no bound. Reports an edge whose weight is NaN.

// Which of the weights have a rough code from `least` to `most` (x), and which are NaN (y).
INLINE uint2 classify(const __global uint* weights, uint kind, uint first, uint length, uint least,
                      uint most) {
  uint within = 0, nans = 0;
  for (uint n = 0; n < length; ++n) {
    const ulong bits = bits_at(address_of(weights, kind, first), kind, n);
    within |= (uint)(rough_code_of(bits, kind) - least <= most - least) << n;
    nans |= (uint)is_nan(bits, kind) << n;
  }
  return (uint2)(within, nans);
}

// Whether the entry has a kept mirror image of the same weight in an earlier row, and so can never
// be taken. Only the end of that row is searched.
INLINE bool has_earlier_twin(uint entry, const __global uint* first_edge,
                             const __global uint* source, const __global uint* destination,
                             const __global uint* weights, uint kind,
                             const __global chunk_t* kept) {
  const uint u = source[entry], v = destination[entry];
  if (u <= v) return false;
  const uint first = first_edge[v], end = first_edge[v + 1];
  for (uint twin = end; twin > first && end - twin < 8;) {
    if (destination[--twin] != u) continue;
    return is_kept(kept, twin) && bits_at(weights, kind, twin) == bits_at(weights, kind, entry);
  }
  return false;
}

// Given `first_edge`, it leaves out the later of two twins.
KERNEL void statement(uint chunks, uint entries, const __global uint* source,
                      const __global uint* destination, const __global uint* weights, uint kind,
                      const __global chunk_t* kept, const __global uint* first_edge,
                      const __global uint* samples, uint from, uint to, __global chunk_t* live,
                      __global uint* first_nan) {
  const ulong least = from == 0 ? 0 : samples[from - 1] + 1ul;
  const uint most = to == SAMPLES ? NONE : samples[to - 1];
  const bool takes_all = least == 0 && most == NONE && !(kind & FLOATING);
  FOR_EACH(chunk, chunks) {
    const uint first = chunk * CHUNK, length = min(CHUNK, entries - first);
    const uint candidates = least <= most ? kept_in_chunk(kept, chunk, entries) : 0;
    uint2 found = (uint2)(NONE, 0);
    if (candidates != 0 && !takes_all) {
      // With the width and the length known, the common case compiles to vector code.
      found = length == CHUNK && !(kind & WIDE)
                  ? classify(weights, kind & ~WIDE, first, CHUNK, least, most)
                  : classify(weights, kind, first, length, least, most);
    }
    uint twins = 0;
    for (uint n = 0; first_edge && n < length; ++n) {
      twins |=
          (uint)has_earlier_twin(first + n, first_edge, source, destination, weights, kind, kept)
          << n;
    }
    live[chunk] = candidates & found.x & ~twins;
    for (uint nans = candidates & found.y; nans != 0; nans &= nans - 1) {
      const uint entry = first + lowest_bit(nans);
      if (source[entry] != destination[entry]) report(first_nan, entry);
    }
  }
}
