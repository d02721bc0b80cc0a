// What the kernels of expected improvement share. A CPU's work-item computes on packets of eight
// numbers, and a GPU's on single ones.
typedef $A real;

#if GROUP_SIZE == 1
#define WIDTH 8u
#define WIDE(name) name##8
#define LOAD(address) vload8(0, address)
#define STORE(packet, address) vstore8(packet, 0, address)
#define LANES(type) ((type##8)(0, 1, 2, 3, 4, 5, 6, 7))
#define ANY(truths) any(truths)
#define PUBLISH()
#else
#define WIDTH 1u
#define WIDE(name) name
#define LOAD(address) (*(address))
#define STORE(packet, address) (*(address) = (packet))
#define LANES(type) ((type)0)
#define ANY(truths) (truths)
// Work-items pass their results on in global memory, so that local memory limits no size.
#define PUBLISH() barrier(CLK_GLOBAL_MEM_FENCE)
#endif

typedef WIDE($A) reals;
typedef WIDE(uint) words;
#define TO_REALS WIDE(convert_$A)

#define BITS_float 32
#define BITS_double 64
#define IN_DOUBLE (BITS_$A == 64)

// Shares a loop among the group's work-items.
#define EACH(index, count) for (uint index = get_local_id(0); index < (count); index += GROUP_SIZE)
#define AT(matrix, row, column)                                      \
  matrix[matrix##_layout.offset + (row)*matrix##_layout.row_stride + \
         (column)*matrix##_layout.column_stride]

// The host passes a number of either type as its bits.
#if IN_DOUBLE
#define REAL_OF(bits) as_double(bits)
#else
#define REAL_OF(bits) as_float((uint)(bits))
#endif

// A set's moments are its m gains, best - mean, and then the rows of its lower factor. Its sums are
// the value for each scramble, the squared values, and then the derivatives by the moments, P and T
// with the opposite sign.
#define FACTOR(m, k, j) ((m) + (k) * ((k) + 1) / 2 + (j))
#define MOMENTS(m) FACTOR(m, m, 0)
#define SCRAMBLES 8u
#define SQUARES SCRAMBLES
#define SLOPES (SQUARES + 1)
#define SUMS(m) (SLOPES + MOMENTS(m))

INLINE real total_of(reals packet) {
#if WIDTH == 8
  const $A4 four = packet.lo + packet.hi;
  return (four.s0 + four.s2) + (four.s1 + four.s3);
#else
  return packet;
#endif
}
