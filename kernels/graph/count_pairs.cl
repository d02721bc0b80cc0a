// A row of the co-association is the merge of a point's chains (see chain_clusters.cl), with a
// cursor in each labelling. The nearest cursor is the next neighbour, the cursors that stand on it
// are its count, and that neighbour's own links move them on. So a pair costs one vector load for
// every LANES labellings, with no table and no atomics, and the row comes out in ascending order.
//
// The first launch, without `destination`, leaves each row's length in `first_edge`. Once that is
// scanned, the second stores the pairs with the weight `base + step * count`.
#if LANES == 4
typedef uint4 lanes_t;
#define FOLD(function, lanes) function(function(lanes.x, lanes.y), function(lanes.z, lanes.w))
#else
typedef uint16 lanes_t;
#define HALVE(function, lanes) function((lanes).lo, (lanes).hi)
#define FOLD(function, lanes) \
  HALVE(function, HALVE(function, HALVE(function, HALVE(function, lanes))))
#endif
#define ADD(a, b) ((a) + (b))

// Each step waits for a load that the one before it chose, so a CPU keeps several ROWS going.
KERNEL void statement(uint teams, uint points, uint blocks, const __global lanes_t* restrict links,
                      __global lanes_t* restrict cursors, __global uint* restrict first_edge,
                      __global uint* restrict destination, __global uint* restrict weights,
                      uint base, uint step) {
  cursors += get_group_id(0) * (ulong)blocks * ROWS * GROUP_SIZE + get_local_id(0);
  FOR_EACH(team, teams) {
    const uint rows = min(ROWS, points - team * ROWS);
    uint nearest[ROWS], slot[ROWS];
    for (uint row = 0; row < rows; ++row) {
      // The cursors start on the point itself, which is passed over below.
      nearest[row] = points - (team * ROWS + row);
      slot[row] = destination ? first_edge[team * ROWS + row] : 0;
      for (uint block = 0; block < blocks; ++block) {
        cursors[(row * blocks + block) * GROUP_SIZE] = nearest[row];
      }
    }
    for (bool is_pair = false, busy = true; busy; is_pair = true) {
      busy = false;
      for (uint row = 0; row < rows; ++row) {
        if (nearest[row] == 0) continue;
        const uint point = points - nearest[row];
        lanes_t counts = 0, ahead = 0;
        for (uint block = 0; block < blocks; ++block) {
          __global lanes_t* held = cursors + (row * blocks + block) * GROUP_SIZE;
          lanes_t cursor = *held;
          if (GROUP_SIZE == 1 || any(cursor == nearest[row])) {
            counts = cursor == nearest[row] ? counts + 1 : counts;
            *held = cursor = cursor == nearest[row] ? links[(ulong)point * blocks + block] : cursor;
          }
          ahead = max(ahead, cursor);
        }
        if (is_pair && destination) {
          destination[slot[row]] = point;
          weights[slot[row]] = base + step * FOLD(ADD, counts);
        }
        slot[row] += is_pair;
        nearest[row] = FOLD(max, ahead);
        for (uint block = 0; GROUP_SIZE == 1 && block < blocks; ++block) {
          PREFETCH(links + (ulong)(points - nearest[row]) * blocks + block);
        }
        busy = true;
      }
    }
    for (uint row = 0; row < rows && !destination; ++row) first_edge[team * ROWS + row] = slot[row];
  }
}
