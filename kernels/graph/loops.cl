// What all graph kernels share. Vertices and entries are numbered below 2^31.
#define NONE 0xffffffffu

// On a CPU, each work-item takes one long run of a range. A GPU's mostly take one item each.
#if GROUP_SIZE == 1
#define FOR_EACH(i, count)                                                              \
  for (uint share = (count) / (uint)get_num_groups(0) + 1, i = share * get_group_id(0), \
            end = min(i + share, count);                                                \
       i < end; ++i)
#else
#define FOR_EACH(i, count) \
  for (uint i = get_global_id(0); i < (count); i += (uint)get_global_size(0))
#endif

// A set of entries is a mask. A work-item takes a chunk of it, and so CHUNK adjacent entries.
#if CHUNK == 8
typedef uchar chunk_t;
#else
typedef uint chunk_t;
#endif

INLINE uint lowest_bit(uint bits) { return 31 - clz(bits & -bits); }

// A null mask keeps everything.
INLINE uint kept_in_chunk(const __global chunk_t* kept, uint chunk, uint entries) {
  const uint present = NONE >> (32 - min(CHUNK, entries - chunk * CHUNK));
  return kept ? kept[chunk] & present : present;
}

INLINE bool is_kept(const __global chunk_t* kept, uint entry) {
  return !kept || kept[entry / CHUNK] >> entry % CHUNK & 1;
}

// These mark the races that are intended: any value that the word has had will do. A race
// detector gets them as atomics, so that it reports all others.
#if DETECTS_RACES
#define PEEK(address) atomic_or(address, 0)
#define POKE(address, value) atomic_xchg(address, value)
#else
#define PEEK(address) (*(address))
#define POKE(address, value) (*(volatile __global uint*)(address) = (value))
#endif

// Keeps the lowest place that is reported, as its complement so that 0 means none.
INLINE void report(__global uint* first, uint place) {
  if (~place > PEEK(first)) atomic_max(first, ~place);
}

// How many of the ascending values are below `limit`.
INLINE uint count_below(const __global uint* values, uint size, uint limit) {
  uint low = 0;
  while (low < size) {
    const uint middle = low + (size - low) / 2;
    if (values[middle] < limit) {
      low = middle + 1;
    } else {
      size = middle;
    }
  }
  return low;
}
