// The first step of one of Boruvka's rounds: live entries within a component die, and the others
// are offered to the components at both their ends. Of `mirrored` entries, one direction dies too.
#if GROUP_SIZE == 1
#define BATCH 256

// A branch or an atomic after each random access would make a CPU wait for them one by one. So it
// takes a batch through loops without either, and then makes only the offers that may win.
INLINE bool select_batch(entries_t all, const uint* entries, uint size, uint mirrored,
                         const __global uint* root, __global chunk_t* live,
                         __global uint2* offers) {
  uint2 roots[BATCH];
  for (uint n = 0; n < size; ++n) {
    const uint u = all.source[entries[n]], v = all.destination[entries[n]];
    roots[n] = (uint2)(root[u], root[mirrored ? max(u, v) : v]);
    PREFETCH(offers + roots[n].x);
    PREFETCH(offers + roots[n].y);
    PREFETCH(address_of(all.weights, all.kind, entries[n]));
  }
  uint survivors[BATCH], surviving = 0;
  for (uint n = 0; n < size; ++n) {
    const uint dies = roots[n].x == roots[n].y;
    live[entries[n] / CHUNK] ^= dies << entries[n] % CHUNK;
    survivors[surviving] = n;
    surviving += !dies;
  }
  uint2 hopeful[2 * BATCH];
  uint targets[2 * BATCH], hopes = 0;
  for (uint k = 0; k < surviving; ++k) {
    const uint n = survivors[k];
    const uint2 offer = offer_of(all, entries[n]);
    for (uint side = 0; side < 2; ++side) {
      const uint target = side ? roots[n].y : roots[n].x;
      const uint bound = offers[target].y;
      hopeful[hopes] = offer;
      targets[hopes] = target;
      hopes += offer.y >= bound;
    }
  }
  for (uint n = 0; n < hopes; ++n) {  // What a tie will be settled by.
    const uint2 held = offers[targets[n]];
    const uint rival = ~(held.y == hopeful[n].y ? held.x : hopeful[n].x);
    PREFETCH(all.source + rival);
    PREFETCH(all.destination + rival);
    PREFETCH(address_of(all.weights, all.kind, rival));
  }
  for (uint n = 0; n < hopes; ++n) make_offer(all, hopeful[n], offers + targets[n]);
  return surviving != 0;
}
#endif

// Rounds are enqueued ahead. `last_busy` is the latest that had work, which lets the others return.
KERNEL void statement(uint chunks, const __global uint* restrict source,
                      const __global uint* restrict destination,
                      const __global uint* restrict weights, uint kind, uint mirrored,
                      const __global uint* restrict root, __global chunk_t* restrict live,
                      __global uint2* offers, __global uint* last_busy, uint busy_before,
                      uint round) {
  if (PEEK(last_busy) < busy_before) return;
  const entries_t all = {source, destination, weights, kind};
  bool busy = false;
#if GROUP_SIZE == 1
  uint batch[BATCH], size = 0;
  FOR_EACH(chunk, chunks) {
    for (uint bits = live[chunk]; bits != 0; bits &= bits - 1) {
      batch[size++] = chunk * CHUNK + lowest_bit(bits);
    }
    if (size + CHUNK <= BATCH) continue;
    busy |= select_batch(all, batch, size, mirrored, root, live, offers);
    size = 0;
  }
  busy |= select_batch(all, batch, size, mirrored, root, live, offers);
#else
  FOR_EACH(chunk, chunks) {
    const uint before = live[chunk];
    uint after = 0;
    for (uint bits = before; bits != 0; bits &= bits - 1) {
      const uint entry = chunk * CHUNK + lowest_bit(bits);
      const uint u = source[entry], v = destination[entry];
      if (mirrored && u > v) continue;
      const uint a = root[u], b = root[v];
      if (a == b) continue;
      after |= bits & -bits;
      const uint2 offer = offer_of(all, entry);
      make_offer(all, offer, offers + a);
      make_offer(all, offer, offers + b);
    }
    if (after != before) live[chunk] = after;
    busy |= after != 0;
  }
#endif
  if (busy && PEEK(last_busy) != round) POKE(last_busy, round);
}
