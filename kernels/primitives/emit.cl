// From words of bits to a list of the set bits' positions, of which `first` is that of bit 0.
// Nothing is written from `end` on.
INLINE void emit_bit_by_bit(uint word, $P first, __global $P* list, ulong slot, ulong end) {
  for (; word != 0 && slot < end; word &= word - 1) list[slot++] = first + 31 - clz(word & -word);
}

#if GROUP_SIZE == 1
__constant ulong set_bits[256] = {$table};

// A byte at a time, with no branch: each store's surplus is overwritten by the next.
INLINE ulong emit_word(uint word, $P first, __global $P* list, ulong slot, ulong end) {
  if (word == 0) return slot;
  if (slot + 32 > end) {
    emit_bit_by_bit(word, first, list, slot, end);
    return slot + popcount(word);
  }
#pragma unroll
  for (uint bit = 0; bit < 32; bit += 8) {
    const uint byte = word >> bit & 0xff;
    vstore8(convert_$P8(as_uchar8(set_bits[byte])) + ($P)(first + bit), 0, list + slot);
    slot += popcount(byte);
  }
  return slot;
}
#else
typedef struct {
  uint2 word_and_offset[GROUP_SIZE];
  $P first[GROUP_SIZE];
} words_t;

// Each work-item brings a word, whose positions go `offset` after `slot`. If many of the `total`
// bits are set, work-items take neighbouring bits instead, so that their stores are adjacent.
INLINE void emit_words(uint word, $P first, uint offset, uint total, uint words,
                       SHARED words_t* all, __global $P* list, ulong slot, ulong end) {
  const uint item = get_local_id(0);
  const bool is_dense = GROUP_SIZE >= 32 && total > 3 * words && slot + total <= end;
  if (is_dense) {
    all->word_and_offset[item] = (uint2)(word, offset - 1);
    all->first[item] = first;
  } else {
    emit_bit_by_bit(word, first, list, slot + offset, end);
  }
  SYNCHRONIZE();
  list += slot;
#pragma unroll 4
  for (uint n = item / 32; n < (is_dense ? words : 0); n += max(GROUP_SIZE / 32, 1u)) {
    const uint2 other = all->word_and_offset[n];
    const uint up_to = other.s0 << (31 - item % 32);
    if ((int)up_to < 0) list[other.s1 + popcount(up_to)] = all->first[n] + item % 32;
  }
}
#endif

INLINE void publish_count(ulong total, ulong capacity, __global int* count,
                          __global fault_t* fault) {
  *count = min(total, capacity);
  if (total > capacity) record_fault(fault, FULL_LIST, total, capacity);
}
