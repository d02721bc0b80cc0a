// PREFETCH matters most for masked operands: their loads become masked loads, which some
// processors' own prefetchers ignore. STREAM stores an aligned packet past the caches, so that a
// result too large for them is written without first being read.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define PREFETCH(address) __builtin_prefetch(address)
#define STREAM(packet, address) __builtin_nontemporal_store(packet, address)
#define FINISH_STREAMING() __sync_synchronize()
#else
#define PREFETCH(address)
#define STREAM(packet, address) *(address) = (packet)
#define FINISH_STREAMING()
#endif
