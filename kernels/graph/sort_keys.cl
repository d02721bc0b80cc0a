// One word of the sort key of each item in `order`, which `numbers` first fills with 0, 1, 2, ...
// Items are entries or, for HEAD and TAIL, arcs: entry e gives the arcs 2e and, reversed, 2e + 1.
// Loops and arcs that are not kept get `vertices` as their tail, and so come last.
enum { LOWER_END, UPPER_END, HEAD, TAIL, LOW_WORD, HIGH_WORD };  // Matches graphs::sort_key.

KERNEL void statement(uint items, uint key, uint numbers, uint vertices,
                      const __global uint* source, const __global uint* destination,
                      const __global uint* weights, uint kind, const __global chunk_t* kept,
                      __global uint* order, __global uint* codes) {
  FOR_EACH(n, items) {
    if (numbers) order[n] = n;
    const uint item = order[n];
    if (key >= LOW_WORD) {
      codes[n] = code_of(bits_at(weights, kind, item), kind) >> (key == HIGH_WORD ? 32 : 0);
    } else if (key >= HEAD) {
      const uint u = source[item / 2], v = destination[item / 2];
      const uint end = (key == TAIL) == item % 2 ? v : u;
      codes[n] = key == TAIL && (u == v || !is_kept(kept, item / 2)) ? vertices : end;
    } else {
      const uint u = source[item], v = destination[item];
      codes[n] = key == LOWER_END ? min(u, v) : max(u, v);
    }
  }
}
