#pragma OPENCL FP_CONTRACT OFF
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// A work-group owns a tile of the axes x and y. Its work-items step through the tile, each taking
// UNROLL packets of WIDTH adjacent entries at a time.
$constants;

#define INLINE static inline __attribute__((always_inline))
#define ALIGNED __attribute__((aligned(64)))
#define LANE(type, packet, lane) ((type*)&(packet))[lane]
#define KERNEL __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))

// A group of one, the CPU form, needs neither local memory nor barriers.
#if GROUP_SIZE == 1
#define SHARED __private
#define SYNCHRONIZE()
#else
#define SHARED __local
#define SYNCHRONIZE() barrier(CLK_LOCAL_MEM_FENCE)
#endif

// A GPU writes its memory in units of this size, and must first read any that is written in part.
#define SECTOR_BYTES 32

// Each group takes an equal run of [0, size), and its work-items neighbouring places in that.
#define FOR_OWN_SHARE(n, size)                                        \
  for (ulong share = (size) / get_num_groups(0) + 1,                  \
             n = get_group_id(0) * share + get_local_id(0),           \
             end = min((get_group_id(0) + 1) * share, (ulong)(size)); \
       n < end; n += GROUP_SIZE)

// Matches codegen::grid.
typedef struct {
  ulong x_size, y_size, z_size, z_span;
  uint x_span, y_span, x_tiles, tiles, parts, parts_to_collect;
} grid_t;

// These match codegen::random_argument and codegen::parameter_block.
typedef struct {
  uint2 seed;
  uint example, draw, threshold, keep_all;
} random_t;

typedef struct {
  ulong offset, row_stride, column_stride, capacity;
} layout_t;

typedef struct {
  grid_t grid;
  $fields;
} parameters_t;

// Matches runtime::device_fault. The counters are for any kernel that leaves them zero again.
typedef struct {
  int kind;
  uint counters[3];
  long first, second;
} fault_t;

enum { BAD_INDEX = 1, FULL_LIST, BAD_PROBABILITY, BAD_POWER, REPEATED_POSITION };

// The first one stays until the host next waits for the device, and throws.
INLINE void record_fault(__global fault_t* fault, int kind, long first, long second) {
  if (atomic_cmpxchg(&fault->kind, 0, kind) != 0) return;
  fault->first = first;
  fault->second = second;
}
