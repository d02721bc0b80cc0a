// Appends the set bits that this group has just stored to the list. The count grows in a counter
// that is zero between kernels; the last group to finish publishes it and clears it again.
#define LISTED fault->counters
#define FINISHED (fault->counters + 1)
#define LINE(n) (y_origin + (Y_TILE == 1 ? 0 : (n) / line_words))
#define COLUMN(n) (x_origin + (Y_TILE == 1 ? (n) : (n) % line_words) * 32)
#define WORD(n) $bits[LINE(n) * $line_words + COLUMN(n) / 32]
#define FIRST(n) ($P)(LINE(n) * grid.x_size + COLUMN(n))
#if GROUP_SIZE > 1
barrier(CLK_GLOBAL_MEM_FENCE);
#endif
const uint line_words = (x_count + 31) / 32;
const uint words = line_words * y_count;
const ulong capacity = passed.$list.capacity;

#if $per_entry
for (uint bit = item; bit < 32 * words; bit += GROUP_SIZE) {
  if ((WORD(bit / 32) >> bit % 32 & 1) == 0) continue;
  const uint slot = atomic_inc(LISTED);
  if (slot < capacity) $list[slot] = FIRST(bit / 32) + bit % 32;
}
#elif GROUP_SIZE == 1
uint total = 0;
for (uint n = 0; n < words; ++n) total += popcount(WORD(n));
ulong slot = total == 0 ? 0 : atomic_add(LISTED, total);
const ulong end = min(slot + total, capacity);
for (uint n = 0; n < words; ++n) slot = emit_word(WORD(n), FIRST(n), $list, slot, end);
#else
SHARED uint total, slot;
SHARED words_t all;
for (uint begin = 0; begin < words; begin += GROUP_SIZE) {
  const uint word = begin + item < words ? WORD(begin + item) : 0;
  if (item == 0) total = 0;
  SYNCHRONIZE();
  const uint offset = word == 0 ? 0 : atomic_add(&total, popcount(word));
  SYNCHRONIZE();
  if (item == 0) slot = total == 0 ? 0 : atomic_add(LISTED, total);
  SYNCHRONIZE();
  emit_words(word, FIRST(begin + item), offset, total, min(words - begin, GROUP_SIZE), &all, $list,
             slot, capacity);
  SYNCHRONIZE();
}
#endif

// The whole group's additions to the counter come before its word that it has finished.
mem_fence(CLK_GLOBAL_MEM_FENCE);
#if GROUP_SIZE > 1
barrier(CLK_GLOBAL_MEM_FENCE);
#endif
if (item == 0) {
  if (atomic_inc(FINISHED) == get_num_groups(0) - 1) {
    atomic_xchg(FINISHED, 0);
    publish_count(atomic_xchg(LISTED, 0), capacity, $count, fault);
  }
}
