// Reports a value that is negative or not below `limit`. If the values are `offsets`, it also
// reports one that falls, or whose row is not empty and is `claimed` to start elsewhere.
KERNEL void statement(uint size, const __global uint* values, uint limit, uint offsets,
                      const __global uint* claimed, __global uint* first_wrong) {
  FOR_EACH(n, size) {
    const uint value = values[n];
    const bool falls = offsets && n > 0 && value < values[n - 1];
    const bool differs = claimed && n + 1 < size && values[n + 1] != value && claimed[n] != value;
    if (value >= limit || falls || differs) report(first_wrong, n);
  }
}
