// Lists the set bits of a mask in ascending order. Its lines hold `columns` bits in `pitch` words,
// and each group takes `span` words. MODE 0 counts each group's bits; MODE 1 adds up the counts
// before its own and writes the positions.
INLINE uint word_at(const __global uint* bits, ulong n, ulong words, ulong pitch, ulong columns,
                    $A* first) {
  const ulong line = pitch == words ? 0 : n / pitch;
  const ulong column = (n - line * pitch) * 32;
  *first = line * columns + column;
  return column < columns ? bits[n] : 0;
}

KERNEL void statement(const __global uint* restrict bits, ulong words, ulong pitch, ulong columns,
                      ulong span, __global ulong* restrict counts, __global $A* list,
                      ulong capacity, __global int* count, ulong count_offset,
                      __global fault_t* fault) {
  SHARED uint space[SCAN_SPACE];
  const uint item = get_local_id(0);
  const uint group = get_group_id(0);
  const ulong begin = group * span;
  const ulong end = min(begin + span, words);
  $A first = 0;
  uint total;
#if MODE == 0 || GROUP_SIZE == 1
  uint own = 0;
  if (MODE == 0 || span == words) {
    for (ulong n = begin + item; n < end; n += GROUP_SIZE) {
      own += popcount(word_at(bits, n, words, pitch, columns, &first));
    }
  }
#endif
#if MODE == 0
  group_scan(own, space, &total);
  if (item == 0) counts[group] = total;
#else
  ulong before = 0;
  for (uint other = item; other < group; other += GROUP_SIZE) before += counts[other];
#if GROUP_SIZE == 1
  ulong slot = before;
  const ulong last = min(slot + (span == words ? own : counts[group]), capacity);
  for (ulong n = begin; n < end; ++n) {
    const uint word = word_at(bits, n, words, pitch, columns, &first);
    slot = emit_word(word, first, list, slot, last);
  }
#else
  // In two halves, since the sum may not fit the scan's 32 bits.
  group_scan(before >> 16, space, &total);
  ulong slot = (ulong)total << 16;
  group_scan(before & 0xffff, space, &total);
  slot += total;
  SHARED words_t all;
  for (ulong n = begin; n < end; n += GROUP_SIZE, slot += total) {
    const uint word = n + item < end ? word_at(bits, n + item, words, pitch, columns, &first) : 0;
    const uint offset = group_scan(popcount(word), space, &total);
    emit_words(word, first, offset, total, min(end - n, (ulong)GROUP_SIZE), &all, list, slot,
               capacity);
  }
#endif
  if (item == 0 && end == words) publish_count(slot, capacity, count + count_offset, fault);
#endif
}
