// Records a position below `size` that a list has twice. `seen` starts as a clear bit for each.
KERNEL void statement(const __global $A* list, const __global int* count, ulong count_offset,
                      ulong size, __global uint* seen, __global fault_t* fault) {
  FOR_OWN_SHARE(n, count[count_offset]) {
    const ulong position = list[n];
    const uint bit = 1u << position % 32;
    if (position < size && (atomic_or(&seen[position / 32], bit) & bit) != 0) {
      record_fault(fault, REPEATED_POSITION, position, 0);
    }
  }
}
