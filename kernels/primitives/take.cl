// kept[k] = source[positions[k]] for as many positions as there are.
KERNEL void statement(const __global $A* source, ulong source_offset, const __global $B* positions,
                      const __global int* count, ulong count_offset, __global $A* kept,
                      __global int* kept_count, ulong kept_count_offset) {
  const uint size = count[count_offset];
  FOR_OWN_SHARE(k, size) kept[k] = source[source_offset + positions[k]];
  if (get_global_id(0) == 0) kept_count[kept_count_offset] = size;
}
