// Each group finds the largest of its weights or, with `of_gaps`, of the gaps from each ascending
// weight to the next, as a code and its place. Of equal ones it takes the last.
INLINE ulong gap_between(ulong low, ulong high, uint kind) {
  const ulong exact = code_of(high, kind) - code_of(low, kind);
#ifdef cl_khr_fp64
  if (kind & FLOATING && exact != 0) {
    if (kind & WIDE) return as_ulong(as_double(high) - as_double(low));
    return as_ulong((double)as_float((uint)(high >> 32)) - (double)as_float((uint)(low >> 32)));
  }
#endif
  return exact;
}

INLINE ulong2 larger_of(ulong2 a, ulong2 b) {
  return a.x > b.x || (a.x == b.x && a.y > b.y) ? a : b;
}

KERNEL void statement(uint size, const __global uint* weights, uint kind, uint of_gaps,
                      __global ulong2* results) {
  SHARED ulong2 found[GROUP_SIZE];
  ulong2 largest = 0;
  FOR_EACH(n, size) {
    const ulong bits = bits_at(weights, kind, n);
    const ulong code =
        of_gaps ? gap_between(bits, bits_at(weights, kind, n + 1), kind) : code_of(bits, kind);
    largest = larger_of(largest, (ulong2)(code, n));
  }
  found[get_local_id(0)] = largest;
  SYNCHRONIZE();
  if (get_local_id(0) != 0) return;
  for (uint other = 1; other < GROUP_SIZE; ++other) largest = larger_of(largest, found[other]);
  results[get_group_id(0)] = largest;
}
