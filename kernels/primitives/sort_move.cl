// The second half of a pass of the radix sort: moves each tile's codes, and the numbers that go
// with them, to the places that `starts` gives for their digits. Equal digits keep their order.
#define TILE (RUN * GROUP_SIZE)

#if GROUP_SIZE > 1
// The GPU form first sorts its tile in local memory, so that neighbours store to adjacent places.
// What it sorts are tags: a digit above a place in the tile. Gaps keep runs in different banks.
#define TAG_AT(n) tile[(n) + (n) / RUN]
#define RANK_AT(n) ranks[(n) + (n) / 16 * 2]
#define EACH(n) _Pragma("unroll") for (uint n = 0; n < RUN; ++n)

// By the four bits at `shift`. Each work-item counts those of a run in counters of its own.
INLINE void sort_tags(SHARED uint* tile, uint shift, SHARED ushort* ranks, SHARED uint* space) {
  const uint item = get_local_id(0);
  uint tags[RUN];
  for (uint n = 0; n < 16; ++n) RANK_AT(n * GROUP_SIZE + item) = 0;
  EACH(n) {
    tags[n] = TAG_AT(item * RUN + n);
    ++RANK_AT((tags[n] >> shift) % 16 * GROUP_SIZE + item);
  }
  SYNCHRONIZE();
  uint sum = 0, total;
  for (uint n = 0; n < 16; ++n) sum += RANK_AT(item * 16 + n);
  sum = group_scan(sum, space, &total);
  for (uint n = 0; n < 16; ++n) {
    const uint next = RANK_AT(item * 16 + n);
    RANK_AT(item * 16 + n) = sum;
    sum += next;
  }
  SYNCHRONIZE();
  EACH(n) {
    const uint rank = RANK_AT((tags[n] >> shift) % 16 * GROUP_SIZE + item)++;
    TAG_AT(rank) = tags[n];
  }
  SYNCHRONIZE();
}

INLINE void move_tile(const __global uint* from, uint length, const uint* tags, SHARED uint* tile,
                      SHARED const uint* bases, __global uint* to) {
  const uint item = get_local_id(0);
  SYNCHRONIZE();
  EACH(n) {
    const uint place = n * GROUP_SIZE + item;
    if (place < length) tile[place] = from[place];
  }
  SYNCHRONIZE();
  EACH(n) {
    const uint rank = n * GROUP_SIZE + item;
    if (rank < length) to[bases[tags[n] >> 16] + rank] = tile[tags[n] & 0xffff];
  }
}
#endif

KERNEL void statement(const __global uint* codes, const __global uint* order, ulong order_offset,
                      ulong size, ulong shift, const __global uint* starts,
                      __global uint* moved_codes, __global uint* moved_order, ulong moved_offset) {
  SHARED uint bases[DIGITS];
  const uint item = get_local_id(0);
  const ulong begin = get_group_id(0) * (ulong)TILE;
  const uint length = min(size - begin, (ulong)TILE);
  codes += begin;
  order += order_offset + begin;
  moved_order += moved_offset;
  for (uint digit = item; digit < DIGITS; digit += GROUP_SIZE) {
    bases[digit] = starts[digit * get_num_groups(0) + get_group_id(0)];
  }
#if GROUP_SIZE == 1
  for (uint n = 0; n < length; ++n) {
    const uint code = codes[n];
    const uint slot = bases[(code >> shift) % DIGITS]++;
    moved_codes[slot] = code;
    moved_order[slot] = order[n];
  }
#else
  SHARED uint space[SCAN_SPACE], tile[TILE + GROUP_SIZE];
  SHARED ushort ranks[18 * GROUP_SIZE];
  EACH(n) {
    const uint place = n * GROUP_SIZE + item;
    TAG_AT(place) = (place < length ? (codes[place] >> shift) % DIGITS : DIGITS - 1) << 16 | place;
  }
  SYNCHRONIZE();
  sort_tags(tile, 16, ranks, space);
  sort_tags(tile, 20, ranks, space);

  uint tags[RUN];
  EACH(n) {
    const uint rank = n * GROUP_SIZE + item;
    tags[n] = TAG_AT(rank);
    if (rank > 0 && TAG_AT(rank - 1) >> 16 != tags[n] >> 16) bases[tags[n] >> 16] -= rank;
  }
  move_tile(codes, length, tags, tile, bases, moved_codes);
  move_tile(order, length, tags, tile, bases, moved_order);
#endif
}
