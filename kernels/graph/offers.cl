// Each component keeps the first of the entries offered to it, in the order (weight, lo, hi,
// position). That key is too long for an atomic minimum. So an offer is the entry (x) with its
// rough code (y), which settles most comparisons, and is replaced by compare-and-swap. Both are
// complemented, so that zeros mean no offer.
typedef struct {
  const __global uint *source, *destination, *weights;
  uint kind;
} entries_t;

INLINE uint2 offer_of(entries_t all, uint entry) {
  return ~(uint2)(entry, rough_code_of(bits_at(all.weights, all.kind, entry), all.kind));
}

INLINE ulong2 key_of(entries_t all, uint entry) {
  const uint u = all.source[entry], v = all.destination[entry];
  return (ulong2)(code_of(bits_at(all.weights, all.kind, entry), all.kind),
                  upsample(min(u, v), max(u, v)));
}

INLINE bool beats(entries_t all, uint offered, uint held) {
  if (held == 0) return true;
  const ulong2 a = key_of(all, ~offered), b = key_of(all, ~held);
  return a.x != b.x ? a.x < b.x : a.y != b.y ? a.y < b.y : offered > held;
}

// Leaders only get better, so whatever an entry loses to, however stale, it is right to give up.
#if WIDE_ATOMICS && defined(cl_khr_int64_base_atomics)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable

INLINE void make_offer(entries_t all, uint2 offer, __global uint2* leader) {
  __global ulong* both = (__global ulong*)leader;
  ulong held = DETECTS_RACES ? atom_add(both, 0) : *both;
  while (offer.y >= as_uint2(held).y) {
    if (offer.y == as_uint2(held).y && !beats(all, offer.x, as_uint2(held).x)) return;
    const ulong found = atom_cmpxchg(both, held, as_ulong(offer));
    if (found == held) return;
    held = found;
  }
}
#else
// With 32-bit atomics the words change one by one, and the code is only a bound on the leader's.
INLINE void make_offer(entries_t all, uint2 offer, __global uint2* leader) {
  __global uint *entry = (__global uint*)leader, *bound = entry + 1;
  const uint known = PEEK(bound);
  if (offer.y < known || (offer.y > known && offer.y < atomic_max(bound, offer.y))) return;
  for (uint held = PEEK(entry); beats(all, offer.x, held);) {
    const uint found = atomic_cmpxchg(entry, held, offer.x);
    if (found == held) return;
    held = found;
  }
}
#endif
